- name: leafcutters with no nest in sight get dry bait
  turns:
    - say: en el jardín se llevan las hojas del rosal
      understood: { facts: { location: outdoor, behaviour: cuts_leaves } }
      expect: { current_node: leafcutter_pets, outcomes: { species: leafcutter } }
    - answers: { pets_or_children: false }
    - answers: { edible_plants: false }
    - say: busqué el hormiguero y no lo encontré
      understood: { facts: { can_find_nest: false } }
      expect: { product_ids: [dry_bait], status: completed }

- name: one full description needs no question
  turns:
    - say: They carry leaves across my garden into a hole by the fence. No kids or pets, and only flowers there.
      understood:
        facts:
          {
            location: outdoor,
            behaviour: cuts_leaves,
            can_find_nest: true,
            pets_or_children: false,
            edible_plants: false,
          }
      expect: { product_ids: [nest_powder], status: completed }

- name: not knowing about pets gets closed products
  turns:
    - answers: { location: outdoor, behaviour: cuts_leaves }
    - answers: { pets_or_children: unsure }
      expect: { product_ids: [leafcutter_station, trunk_barrier], status: completed }

- name: a correction from outdoors to indoors asks again and changes the product
  turns:
    - answers:
        {
          location: outdoor,
          behaviour: cuts_leaves,
          pets_or_children: false,
          edible_plants: false,
          can_find_nest: false,
        }
      expect: { product_ids: [dry_bait] }
    - say: perdón, en realidad están en la cocina
      understood: { facts: { location: indoor } }
      expect: { current_node: behaviour, facts: { location: indoor }, product_ids: [] }
    - say: hacen fila hasta la azucarera
      understood: { facts: { behaviour: seeks_sweets } }
    - answers: { termite_signs: false }
    - answers: { pets_or_children: false }
      expect: { product_ids: [sugar_gel], status: completed }

- name: behaviour outweighs the name that the customer gives
  turns:
    - say: tengo carpinteras en la cocina, van todas al azúcar
      understood: { facts: { location: indoor, species: carpenter, behaviour: seeks_sweets } }
      expect: { outcomes: { species: argentine } }

- name: looks are the way on when the behaviour is not known
  turns:
    - answers: { location: indoor }
    - answers: { behaviour: unsure }
      expect: { current_node: looks }
    - answers: { species: pharaoh }
    - answers: { termite_signs: false }
    - answers: { pets_or_children: true }
      expect: { product_ids: [protein_station], status: completed }

- name: two weeks later the customer says whether the bait worked
  turns:
    - answers: { location: indoor, behaviour: seeks_sweets, termite_signs: false, pets_or_children: false }
    - wait: 14d
    - action: helped
      expect: { product_ids: [sugar_gel], result: resolved }
