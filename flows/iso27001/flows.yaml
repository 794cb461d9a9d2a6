format: 1
name: ISO 27001 readiness check
languages: [en]
greeting: >-
  This check compares your documents with some twenty controls of ISO/IEC 27001 Annex A.
  An auditor reviews every finding before you see it. It is not a certification.
start: organisation

fields:
  organisation:
    {
      type: text,
      label: Organisation,
      description: The organisation's name,
      max_length: 120,
      only_when_asked: true,
      keep: true,
    }
  scope:
    type: enum
    label: Scope
    description: What the audit covers
    values:
      whole: { label: The whole organisation }
      service: { label: One product or service }
      team: { label: One team or site }
  has_premises:
    { type: boolean, label: Own premises in scope, description: The scope includes offices or server rooms of its own }
  evidence:
    type: text
    label: Evidence
    description: Policies, procedures and records
    max_length: 200000
    append: true
    only_when_asked: true
  breach_now:
    { type: boolean, label: Attack under way, description: A security attack or data leak is happening right now }
  reviewed: { type: boolean, label: Findings confirmed }
  contact_email:
    type: text
    format: email
    label: Email
    question: At what email address can the lead auditor reach you?
    only_when_asked: true
    sensitive: true
    keep: true

  # The numbers are those of Annex A in the 2022 edition. The words are not the standard's.
  a5_1:
    type: enum
    group: controls
    label: A.5.1 Security policy
    description: Management has approved a written security policy, staff know it, and it is reviewed.
    values: &findings
      conforms: { label: Conforms, means: the evidence shows that it is done }
      minor: { label: Minor nonconformity, means: "it is done only in part, or has lapsed once" }
      major: { label: Major nonconformity, means: the evidence shows that it is not done }
  a5_2:
    type: enum
    group: controls
    label: A.5.2 Who is responsible
    description: Named roles are accountable for each part of security.
    values: *findings
  a5_9:
    type: enum
    group: controls
    label: A.5.9 List of assets
    description: A current list shows systems, devices and data, each with an owner.
    values: *findings
  a5_12:
    type: enum
    group: controls
    label: A.5.12 Sensitivity of data
    description: Information is sorted into levels by how much its loss or leak would hurt.
    values: *findings
  a5_15:
    type: enum
    group: controls
    label: A.5.15 Rules for access
    description: Written rules say who may use what, by need.
    values: *findings
  a5_18:
    type: enum
    group: controls
    label: A.5.18 Granting and removing access
    description: Access is approved, checked from time to time, and removed when someone leaves.
    values: *findings
  a5_19:
    type: enum
    group: controls
    label: A.5.19 Suppliers
    description: The risk from suppliers is assessed before and while they are used.
    values: *findings
  a5_23:
    type: enum
    group: controls
    label: A.5.23 Cloud services
    description: There is a set way to choose, run and leave cloud services.
    values: *findings
  a5_24:
    type: enum
    group: controls
    label: A.5.24 Ready for incidents
    description: A plan says who does what when a security incident happens.
    values: *findings
  a5_30:
    type: enum
    group: controls
    label: A.5.30 Recovery after an outage
    description: Recovery of IT after a disruption is planned and has been rehearsed.
    values: *findings
  a6_1:
    type: enum
    group: controls
    label: A.6.1 Background checks
    description: Candidates are checked before they are hired.
    values: *findings
  a6_3:
    type: enum
    group: controls
    label: A.6.3 Training
    description: Staff get security training, and get it again.
    values: *findings
  a8_2:
    type: enum
    group: controls
    label: A.8.2 Administrator rights
    description: Few people hold administrator rights, under their own names.
    values: *findings
  a8_5:
    type: enum
    group: controls
    label: A.8.5 Signing in
    description: Sign-in is strong, such as with a second factor.
    values: *findings
  a8_7:
    type: enum
    group: controls
    label: A.8.7 Malware
    description: Devices have protection against malware that is kept current.
    values: *findings
  a8_8:
    type: enum
    group: controls
    label: A.8.8 Known weaknesses
    description: Vulnerabilities are looked for and patched in a set time.
    values: *findings
  a8_13:
    type: enum
    group: controls
    label: A.8.13 Backups
    description: Backups are made, and restoring them is tested.
    values: *findings
  a8_15:
    type: enum
    group: controls
    label: A.8.15 Logs
    description: Activity is logged, and the logs are protected and looked at.
    values: *findings
  a8_24:
    type: enum
    group: controls
    label: A.8.24 Encryption
    description: Data is encrypted in storage and in transit, and the keys are managed.
    values: *findings
  a8_32:
    type: enum
    group: controls
    label: A.8.32 Changes to systems
    description: Changes are reviewed, tested and approved before they go live.
    values: *findings
  a7_2:
    type: enum
    group: premises
    label: A.7.2 Entry to the premises
    description: Only authorised people can get in, and visitors are recorded.
    depends_on: [has_premises]
    values: *findings
  a7_14:
    type: enum
    group: premises
    label: A.7.14 Old equipment
    description: Data is wiped before equipment is reused or thrown away.
    depends_on: [has_premises]
    values: *findings

guards:
  - { when: { breach_now: true }, to: incident, example_message: ransomware is encrypting our servers right now }

handoff: { collect: [contact_email] }

# No question here takes "I don't know", so this only ever names a control that the documents do not settle.
phrases:
  unsure: No evidence

nodes:
  organisation:
    ask: organisation
    text: What is your organisation called?
    unsure: false
    next: scope
    example_message: Example Ltd

  scope:
    ask: scope
    text: What should the audit cover?
    help: A narrow scope is quicker to certify, but the certificate speaks only for what it covers.
    unsure: false
    next: has_premises
    example_message: the entire company

  has_premises:
    ask: has_premises
    text: Does that include offices or server rooms of your own?
    help: If everyone works from home and every server is rented, the controls on premises are left out.
    edges:
      - { when: { has_premises: true }, to: plan_with_premises, example_message: "yes, we have an office" }
      - { when: { has_premises: false }, to: plan_remote, example_message: "no, we are fully remote" }

  plan_with_premises:
    say: "The plan for {{ organisation }}: **22 controls**, on organisation, people, technology and your premises."
    next: evidence
  plan_remote:
    say: "The plan for {{ organisation }}: **20 controls**, on organisation, people and technology."
    next: evidence

  evidence:
    ask: evidence
    text: |-
      Paste or attach your evidence, with no passwords in it. These help most:
      - your security policy, and who is responsible for what
      - how access is given and removed
      - how you handle backups, patches, incidents and suppliers
    help: Each finding must rest on a passage of yours. What the documents do not mention is reported as having no evidence.
    unsure: false
    next: assess

  assess:
    assess: { evidence: [evidence], into: [controls] }
    text: I'm reading your documents.
    edges:
      - { when: { has_premises: true }, to: assess_premises }
      - { otherwise: true, to: review }

  assess_premises:
    assess: { evidence: [evidence], into: [premises] }
    text: Now the controls on premises.
    next: review

  review:
    approve: reviewed
    shows: [organisation, scope, has_premises, evidence]
    may_edit: [controls, premises]
    text: The findings are with an auditor. You can leave and come back; the report will be here.
    edges:
      - { when: { reviewed: false }, to: more_evidence }
      - when:
          any:
            - count: { group: controls, is: major, gte: 1 }
            - count: { group: premises, is: major, gte: 1 }
        to: report_major
      # A control with no finding may hide a major nonconformity, so this comes before any good news.
      - when:
          any:
            - count: { group: controls, is: unsure, gte: 1 }
            - count: { group: premises, is: unsure, gte: 1 }
        to: report_incomplete
      - when:
          all:
            - count: { group: controls, is: minor, lt: 1 }
            - count: { group: premises, is: minor, lt: 1 }
        to: report_clean
      - { otherwise: true, to: report_gaps }

  more_evidence:
    say: The auditor could not confirm the findings from these documents. Add to your evidence, and it is assessed again.

  report_clean:
    say: "{{ organisation }} showed evidence for every control that was checked."
    report: [controls, premises]
  report_incomplete:
    say: "The check of {{ organisation }} is incomplete: some controls below have no finding, and any of them could block certification. Add to your evidence, and it is assessed again."
    report: [controls, premises]
  report_gaps:
    say: "{{ organisation }} has no major nonconformity. Close the gaps below before a certification audit."
    report: [controls, premises]
  report_major:
    say: "{{ organisation }} has at least one major nonconformity, which would block certification."
    report: [controls, premises]
    next: escalate

  escalate:
    handoff: major_nonconformity
    text: I have passed this to the lead auditor, who will agree a corrective plan with you.
    collect: [contact_email]

  incident:
    handoff: incident
    urgent: true
    text: The audit can wait. Start your incident plan now, and keep the logs. I have called a person.
