format: 1
name: Taller de bicicletas
languages: [es]
start: tipo

fields:
  tipo:
    type: enum
    label: Tipo de bicicleta
    values: { ruta: De ruta, montana: De montaña, paseo: De paseo, plegable: Plegable, infantil: Infantil }
  partes:
    type: list
    label: Partes
    description: Las partes de la bicicleta que fallan
    values:
      { frenos: Frenos, cambios: Cambios, cadena: Cadena, ruedas: Ruedas o cubiertas, asiento: Asiento, luces: Luces }
  rodado: { type: number, integer: true, min: 10, max: 29, label: Rodado, description: El rodado de la bicicleta }
  antiguedad: { type: number, min: 0, label: Antigüedad, description: Cuántos años tiene la bicicleta, unit: años }
  retiro: { type: boolean, label: Retiro a domicilio, description: Si quiere que pasemos a buscar la bicicleta }

nodes:
  tipo: { ask: tipo, text: "¿Qué tipo de bici es?", next: partes }
  partes: { ask: partes, text: "¿Qué partes fallan?", next: rodado }
  rodado: { ask: rodado, text: "¿Qué rodado es?", next: antiguedad }
  antiguedad: { ask: antiguedad, text: "¿Cuántos años tiene?", next: retiro }
  retiro: { ask: retiro, text: "¿Querés que la pasemos a buscar?", next: fin }
  fin: { say: "Gracias, ya podemos darte un turno." }
