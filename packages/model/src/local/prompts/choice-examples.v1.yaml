# Examples that every choice field gets, beside the flow's own. {{a}} and {{b}} are labels of its values; b is the answer.
contrasts:
  en: ["sorry, I said {{a}} but it is really {{b}}", "{{b}}, not {{a}}"]
  es: ["me confundí, dije {{a}} pero en realidad es {{b}}", "{{a}} no, {{b}}"]
  pt: ["me enganei, disse {{a}} mas na verdade é {{b}}", "{{a}} não, {{b}}"]
unsure:
  en: I really couldn't say
  es: la verdad que no lo sé
  pt: não sei dizer
unknown:
  en: what time is the match on
  es: a qué hora es el partido
  pt: que horas é o jogo
