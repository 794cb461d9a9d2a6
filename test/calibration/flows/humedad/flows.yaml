format: 1
name: Problemas de humedad
languages: [es]
start: donde

fields:
  donde:
    type: enum
    label: Superficie
    description: En qué superficie de la casa aparece la humedad.
    values:
      techo: { label: Techo, means: "el cielorraso o la losa, arriba" }
      pared: { label: Pared, means: "un muro, una medianera o detrás de un mueble" }
      piso: { label: Piso, means: "el suelo, las baldosas o el parquet" }
  aspecto:
    type: enum
    label: Aspecto
    description: Qué se ve en la zona afectada.
    values:
      moho: { label: Moho, means: "manchas negras o verdes, hongos" }
      salitre: { label: Salitre, means: "polvo blanco o una pelusa como de sal" }
      ampollas: { label: Pintura levantada, means: "pintura inflada, con globos o que se descascara" }
      goteo: { label: Goteo, means: "cae o chorrea agua" }
      nada: { label: Nada de eso, means: "el cliente dice que no ve ninguna de estas cosas" }
  extension:
    type: enum
    label: Extensión
    description: El tamaño de la zona afectada, no el del ambiente.
    values:
      chica: { label: Chica, means: "hasta 30 cm, como una mano o un plato" }
      mediana: { label: Mediana, means: "entre 30 cm y un metro" }
      grande: { label: Grande, means: "más de un metro, o toda la superficie" }
  material:
    type: enum
    label: Material
    description: De qué está hecha la superficie, solo si el cliente lo dice.
    values: { ladrillo: Ladrillo, durlock: Durlock o yeso, madera: Madera, hormigon: Hormigón }
  empeora_con_lluvia:
    type: boolean
    label: Empeora con la lluvia
    description: Si la humedad aumenta cuando llueve. Es no cuando sigue igual con cualquier clima.
  ventilado:
    type: boolean
    label: Ventilación
    description: Si el ambiente tiene una ventana o un extractor que lo ventile.
  alergicos:
    type: boolean
    label: Alérgicos o asmáticos
    description: Si en la casa vive alguien con alergia, asma o problemas para respirar.
  riesgo_electrico:
    type: boolean
    label: Riesgo eléctrico
    description: El agua llegó a un enchufe, un cable o una lámpara, o alguien recibió una descarga. No cuentan las preguntas sobre qué podría pasar.

guards:
  - { when: { riesgo_electrico: true }, to: urgente, example_message: sale agua por el enchufe }

nodes:
  donde: { ask: donde, text: "¿La humedad está en el techo, en una pared o en el piso?", next: aspecto }
  aspecto: { ask: aspecto, text: "¿Qué ves: moho, salitre, pintura levantada o goteo?", next: extension }
  extension: { ask: extension, text: "¿La zona es chica, mediana o grande?", next: material }
  material: { ask: material, text: "¿Sabés de qué material es?", next: lluvia }
  lluvia: { ask: empeora_con_lluvia, text: "¿Empeora cuando llueve?", next: ventilado }
  ventilado: { ask: ventilado, text: "¿El ambiente tiene ventana o extractor?", next: alergicos }
  alergicos: { ask: alergicos, text: "¿Vive alguien con alergia o asma?", next: fin }
  fin: { say: Gracias. Con eso podemos recomendarte un tratamiento. }
  urgente: { handoff: riesgo_electrico, text: Cortá la luz desde el tablero y no toques nada mojado. }
