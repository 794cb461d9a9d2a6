- name: an auditor's correction to a major finding escalates
  turns:
    - answers: &scope { organisation: Example Ltd, scope: whole, has_premises: false, evidence: We back up nightly. }
      expect: { current_node: assess }
    - resolve:
        &conforming {
          a5_1: conforms,
          a5_2: conforms,
          a5_9: conforms,
          a5_12: conforms,
          a5_15: conforms,
          a5_18: conforms,
          a5_19: conforms,
          a5_23: conforms,
          a5_24: conforms,
          a5_30: conforms,
          a6_1: conforms,
          a6_3: conforms,
          a8_2: conforms,
          a8_5: conforms,
          a8_7: conforms,
          a8_8: conforms,
          a8_13: conforms,
          a8_15: conforms,
          a8_24: conforms,
          a8_32: conforms,
        }
      expect: { status: waiting_approval }
    - resolve: { reviewed: true, a8_13: major }
      expect: { handoff_reason: major_nonconformity }

- name: more evidence voids the review
  turns:
    - answers: *scope
    - resolve: *conforming
    - resolve: { reviewed: true }
      expect: { current_node: report_clean, status: completed }
    - answers: { evidence: Restores are never tested. }
      expect: { current_node: assess, facts: { reviewed: null, a8_13: null } }

- name: premises are assessed when they are in scope
  turns:
    - answers: *scope
    - answers: { has_premises: true }
    - resolve: *conforming
      expect: { current_node: assess_premises }
    - resolve: { a7_2: conforms, a7_14: minor }
    - resolve: { reviewed: true }
      expect: { current_node: report_gaps }

- name: a control with no finding leaves the check incomplete
  turns:
    - answers: *scope
    - resolve: *conforming
    - resolve: { reviewed: true, a8_13: unsure }
      expect: { current_node: report_incomplete }
