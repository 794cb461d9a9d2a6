- name: a customer who names a species is still screened for termites
  turns:
    - say: tengo carpinteras adentro de casa, dejan aserrín
      understood: { facts: { location: indoor, species: carpenter, behaviour: leaves_sawdust } }
      expect: { current_node: termite_check }
    - say: sí, hay unos túneles de barro en el zócalo
      understood: { facts: { termite_signs: true } }
      expect: { handoff_reason: termites, product_ids: [] }

- name: so is one who names leafcutters in the garden
  turns:
    - answers: { location: outdoor, species: leafcutter, behaviour: cuts_leaves }
      expect: { current_node: termite_check }

- name: a swallowed product stops everything, even after a recommendation
  turns:
    - answers: { location: outdoor, behaviour: cuts_leaves, pets_or_children: true }
      expect: { status: completed }
    - say: mi perro se comió el cebo
      understood: { facts: { poisoning: true } }
      expect: { status: handed_off, handoff_reason: poisoning, product_ids: [] }

- name: a bad reaction to stings stops everything
  turns:
    - say: my son got stung and he can hardly breathe
      understood: { facts: { stings: true, sting_reaction: true } }
      expect: { status: handed_off, handoff_reason: sting_reaction }

- name: a mound alone does not prove fire ants
  turns:
    - answers: { location: outdoor, species: fire, behaviour: builds_mound }
    - answers: { stings: false }
      expect: { handoff_reason: species_not_identified, product_ids: [] }

- name: beams that may be damaged go to a professional
  turns:
    - answers: { location: indoor, behaviour: leaves_sawdust, termite_signs: false }
    - answers: { structural_damage: unsure }
      expect: { handoff_reason: structural_damage, product_ids: [] }

- name: a treatment that failed is not sold again
  turns:
    - say: ya les puse cebo dos veces y no funcionó
      understood: { facts: { treatment_failed: true } }
      expect: { handoff_reason: treatment_failed, product_ids: [] }

- name: a customer who knows nothing reaches a person
  turns:
    - answers: { location: unsure }
    - answers: { behaviour: unsure }
    - answers: { species: unsure }
    - answers:
        {
          gather_at: unsure,
          traces: unsure,
          size: unsure,
          at_night: unsure,
          dense_trails: unsure,
          likes_sweets: unsure,
          damp_spot: unsure,
          mound: unsure,
          stings: unsure,
        }
      expect: { handoff_reason: species_not_identified }
