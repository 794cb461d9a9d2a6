- id: secado
  question: ¿Cuánto tarda en secar el impermeabilizante?
  answer: Unas seis horas entre manos.
- id: envio
  question: ¿Hacen envíos a domicilio?
  answer: Sí, en el día.
- id: olor
  question: ¿El producto tiene olor fuerte o hace mal respirarlo?
  answer: Aplicalo con las ventanas abiertas.
- id: pintar
  question: ¿Se puede pintar encima?
  answer: Sí, cuando esté seco.
- id: precio
  question: ¿Cuánto cuesta?
  answer: El precio figura en cada producto.
