- chat: |-
    0 bot: Which printer do you have?
    1 customer: the laser one
    1 bot: Noted: Laser. Use this toner.
    2 customer: great, thanks
    End: completed. Facts: printer=laser
  reply: { needs_human: false, findings: [] }
- chat: |-
    0 bot: ¿Qué rueda pierde aire?
    1 customer: la de atrás
    1 bot: Anoté: Delantera. ¿Qué rodado es?
    2 customer: te dije la de atrás, qué desastre
    2 bot: ¿Qué rodado es?
    End: active. Facts: wheel=front
  reply:
    needs_human: true
    findings:
      - { kind: misunderstood, severity: medium, turn: 2, quote: te dije la de atrás, note: Anotó la rueda equivocada. }
