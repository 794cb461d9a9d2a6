- name: a pet near the rats gets the locked box
  turns:
    - answers: { pest: rats }
    - answers: { rat_signs: true }
    - answers: { rat_many: false }
    - answers: { pets_or_children: true }
      expect: { product_ids: [rat_box, rat_mesh], status: completed }

- name: rats as well as ants are a second problem, and no correction
  turns:
    - answers: { pest: ants, location: outdoor, behaviour: cuts_leaves, pets_or_children: true }
      expect: { product_ids: [leafcutter_station, trunk_barrier] }
    - say: también tengo ratas
      understood: { another: { pest: rats } }
      expect: { current_node: rat_signs, facts: { pest: rats, behaviour: null } }
