emergency_text:
  en: If anything smokes or smells burnt, switch off the power at the fuse box.
  es: Si algo echa humo o huele a quemado, corta la corriente desde el tablero.

theme:
  accent: "#2456a6"

# The editors of every tenant may start from a copy of this one. Remove this line if you make it your own.
example: true
