# Shown whenever a message could not be read, since it might have been an emergency.
emergency_text:
  es: "Si alguien tragó un producto, llamá al centro de intoxicaciones, [0800-333-0160](tel:08003330160). Ante una reacción fuerte a picaduras, al [911](tel:911) ([107](tel:107) en Buenos Aires)."
  en: "If someone swallowed a product, call Argentina's poison centre, [0800-333-0160](tel:08003330160). For a bad reaction to stings, call [911](tel:911) ([107](tel:107) in Buenos Aires)."

timezone: America/Argentina/Buenos_Aires
country: AR

theme:
  accent: "#2f6b3a"

# The editors of every tenant may start from a copy of this one. Remove this line if you make it your own.
example: true
