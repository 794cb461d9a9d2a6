- name: a restart that fails leads back to the light, which may have changed
  turns:
    - answers: { power: true, internet_light: red }
    - answers: { restart: false }
      expect: { current_node: internet, facts: { internet_light: null } }
    - answers: { internet_light: dark }
    - answers: { cable: true }
      expect: { current_node: fixed, result: resolved }

- name: the third restart that fails calls a technician
  turns:
    - answers: { power: true, internet_light: red, restart: false }
    - answers: { internet_light: red, restart: false }
    - answers: { internet_light: red, restart: false }
      expect: { handoff_reason: no_service }
