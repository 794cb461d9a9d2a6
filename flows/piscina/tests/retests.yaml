- name: the water is tested again the next day, and each dose goes by that day's reading
  turns:
    - answers: { problem: balance, volume: 40000, alkalinity: 60 }
      expect: { status: waiting, product_ids: [alkalinity-up], computed: { bicarbonate_dose: 2880 } }
    - wait: 23h
      expect: { status: waiting, product_ids: [alkalinity-up] }
    - wait: 1h
      expect: { current_node: alkalinity, facts: { alkalinity: null, volume: 40000 } }
    - answers: { alkalinity: 100, ph: 8.2 }
      expect: { status: waiting, product_ids: [ph-down], computed: { acid_dose: 1600 } }
    - wait: 24h
    - answers: { alkalinity: 90, ph: 7.5 }
      expect: { current_node: balanced, status: completed, product_ids: [] }

- name: four doses for the balance are the most, and then a technician looks
  turns:
    - answers: { problem: balance, volume: 40000, alkalinity: 60 }
    - action: go_on
    - answers: { alkalinity: 60 }
    - action: go_on
    - answers: { alkalinity: 60 }
    - action: go_on
    - answers: { alkalinity: 60 }
    - action: go_on
      expect: { handoff_reason: repeated_doses }

- name: water that has cleared needs no more chlorine
  turns:
    - answers: { problem: algae, volume: 60000, colour: dark }
    - wait: 24h
    - answers: { still_green: true }
    - answers: { colour: tinted }
      expect: { status: waiting, computed: { shock_dose: 720 }, packs: { shock-chlorine: { 1 kg: 1 } } }
    - wait: 24h
    - answers: { still_green: false }
      expect: { current_node: cleared, status: completed }

- name: salt is read again, and the chlorinator's level is not asked twice
  turns:
    - answers: { problem: salt, volume: 50000, salt: 2000, salt_target: 3200 }
    - wait: 24h
      expect: { current_node: salt_reading, facts: { salt: null, salt_target: 3200 } }
    - answers: { salt: 3000 }
      expect: { product_ids: [pool-salt], computed: { salt_dose: 10 } }
    - wait: 24h
    - answers: { salt: 3200 }
      expect: { current_node: enough_salt, status: completed, product_ids: [] }

- name: acid still keeps chlorine away once its wait is cut short
  turns:
    - answers: { problem: balance, volume: 40000, alkalinity: 100, ph: 8.2 }
    - action: go_on
    - action: restart
    - answers: { problem: algae, colour: green }
      expect: { product_ids: [], handoff_reason: product_unavailable }
