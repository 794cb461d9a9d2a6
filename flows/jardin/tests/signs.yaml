- name: a customer who twice does not know is diagnosed by signs, and is asked about termites and pets
  turns:
    - answers: { location: indoor }
    - answers: { behaviour: unsure }
    - answers: { species: unsure }
      expect: { current_node: by_signs }
    - answers: { gather_at: damp }
    - answers: { size: tiny }
      expect: { current_node: termite_check, outcomes: { species: pharaoh } }
    - answers: { termite_signs: false }
      expect: { current_node: pharaoh_pets }
    - answers: { pets_or_children: false }
      expect: { product_ids: [pharaoh_gel], status: completed }

- name: two signs may be unknown as well
  answers: { location: outdoor, behaviour: unsure, species: unsure }
  turns:
    - answers: { gather_at: unsure }
    - answers: { traces: unsure }
    - answers: { likes_sweets: true }
    - answers: { size: small, dense_trails: true, mound: false, stings: false }
      expect: { current_node: termite_check, outcomes: { species: argentine } }
    - answers: { termite_signs: false }
      expect: { product_ids: [sugar_station] }

- name: signs that the customer has already told count
  turns:
    - say: tengo unas hormigas enormes en el living, que salen de noche
      understood: { facts: { location: indoor, size: large, at_night: true } }
    - answers: { behaviour: unsure }
    - answers: { species: unsure }
    - answers: { gather_at: wood }
      expect: { current_node: termite_check, outcomes: { species: carpenter } }
    - answers: { termite_signs: false }
      expect: { current_node: carpenter_damage }

- name: one mistaken sign does not lose the species
  answers: { location: outdoor, behaviour: something_else, species: unsure }
  turns:
    - answers: { gather_at: plants }
    - answers: { traces: neither }
    - answers: { size: small, likes_sweets: true, dense_trails: true, at_night: false, mound: false, stings: false }
      expect: { current_node: termite_check, outcomes: { species: argentine } }

- name: signs point to fire ants, and stings confirm them
  answers: { location: outdoor, behaviour: unsure, species: unsure }
  turns:
    - answers: { gather_at: mound }
    - answers: { size: large, traces: neither, mound: true }
      expect: { current_node: fire_stings, product_ids: [] }
    - answers: { stings: true }
      expect: { current_node: termite_check, outcomes: { species: fire } }
    - answers: { termite_signs: false, pets_or_children: true }
      expect: { product_ids: [protein_station] }

- name: a mound proves no more among the signs than it does alone
  answers: { location: outdoor, behaviour: builds_mound, stings: unsure, species: unsure }
  turns:
    - answers: { gather_at: mound, size: large, traces: neither, mound: true }
      expect: { handoff_reason: species_not_identified, product_ids: [] }

- name: signs that fit no species go to a person
  answers: { location: indoor, behaviour: something_else, species: unsure }
  turns:
    - answers:
        {
          gather_at: elsewhere,
          traces: neither,
          size: large,
          at_night: false,
          dense_trails: false,
          likes_sweets: false,
          damp_spot: false,
          mound: false,
          stings: false,
        }
      expect: { current_node: refer_unidentified, product_ids: [] }

- name: behaviour that is seen at last settles it without the table
  answers: { location: indoor, behaviour: unsure, species: unsure }
  turns:
    - say: ahora vi que dejan aserrín
      understood: { facts: { behaviour: leaves_sawdust } }
      expect: { current_node: termite_check, outcomes: { species: carpenter } }
