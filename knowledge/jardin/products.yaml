# Fictional products at made-up prices and addresses. Ingredients and doses belong on the label, so none is given here.

- id: dry_bait
  name: { es: Cebo granulado para cortadoras, en: Dry leafcutter bait }
  summary:
    es: Gránulos que las cortadoras llevan hasta el hormiguero.
    en: Pellets that leafcutters carry back to the nest.
  usage:
    es: Con el suelo seco, poné lo que indica la etiqueta al costado de los caminos, no encima. No riegues después.
    en: On dry ground, put the amount on the label beside the trails, not on them. Don't water afterwards.
  warnings: &loose_outdoors
    es: No usar donde haya chicos, mascotas, plantas comestibles, estanques o colmenas. Usá guantes y leé la etiqueta.
    en: Not for use near children, pets, edible plants, ponds or beehives. Wear gloves and read the label.
  price: "$ 8.500"
  tags: open, loose
  url: https://jardin.example/productos/dry-bait
  image: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'%3E%3Cpath fill='%23eef4e6' d='M0 0h64v64H0z'/%3E%3Cpath fill='%234d8b3c' d='M18 10h28l3 44H15z'/%3E%3Cpath fill='%230003' d='M18 10h28v5H18z'/%3E%3Ccircle cx='32' cy='35' r='11' fill='%23fff'/%3E%3Cpath stroke='%236b4a2b' stroke-width='4' stroke-linecap='round' d='m26 36 2-3m5 7 3-1m-2-8 3 2'/%3E%3C/svg%3E"

- id: nest_powder
  name: { es: Polvo para hormigueros, en: Nest powder }
  summary:
    es: Trata directamente un hormiguero ya ubicado.
    en: Treats a nest that you have found, directly.
  usage:
    es: En un día seco y sin viento, aplicá lo que indica la etiqueta adentro de cada boca del hormiguero.
    en: On a dry, still day, put the amount on the label into each entrance of the nest.
  warnings:
    es: Peligroso para gatos y peces. No usar donde haya chicos, mascotas, plantas comestibles, estanques o colmenas. No lo respires y leé la etiqueta.
    en: Dangerous to cats and fish. Not for use near children, pets, edible plants, ponds or beehives. Don't breathe it in, and read the label.
  price: "$ 6.900"
  tags: open, loose
  url: https://jardin.example/productos/nest-powder
  image: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'%3E%3Cpath fill='%23eef4e6' d='M0 0h64v64H0z'/%3E%3Cpath fill='%23d9a521' d='M21 24h22v32H21z'/%3E%3Cpath fill='%23456' d='m24 24 6-12h4l6 12z'/%3E%3Cpath fill='%23fff' d='M21 34h22v12H21z'/%3E%3Cpath stroke='%23888' stroke-width='2' stroke-linecap='round' d='M39 9h0m4-3h0m1 5h0m4-3h0'/%3E%3C/svg%3E"

- id: leafcutter_station
  name: { es: Portacebo cerrado para cortadoras, en: Closed leafcutter bait station }
  summary:
    es: Cebo granulado en una caja con entradas del tamaño de una hormiga.
    en: Dry bait in a box with ant-sized openings.
  usage:
    es: Fijalo al suelo al costado del camino, fuera de los canteros y lejos del riego. Cambialo cuando lo indique la etiqueta.
    en: Peg it down beside the trail, outside the beds and away from sprinklers. Replace it when the label says.
  warnings: &closed_station
    es: Contiene insecticida. No lo abras, y ubicalo donde chicos y mascotas no puedan morderlo y no toque agua ni alimentos. Leé la etiqueta.
    en: Contains insecticide. Don't open it, and place it where children and pets can't chew it and it touches no water or food. Read the label.
  price: "$ 12.400"
  tags: station
  url: https://jardin.example/productos/leafcutter-station
  image: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'%3E%3Cpath fill='%23eef4e6' d='M0 0h64v64H0z'/%3E%3Cpath fill='%234d8b3c' d='M9 46V34q23-20 46 0v12z'/%3E%3Cpath fill='%230005' d='M6 46h52v4H6zM18 46v-4a4 4 0 0 1 8 0v4zm20 0v-4a4 4 0 0 1 8 0v4z'/%3E%3Ccircle cx='32' cy='31' r='3' fill='%23fff'/%3E%3C/svg%3E"

- id: trunk_barrier
  name: { es: Barrera para troncos, en: Trunk barrier }
  summary:
    es: Una faja sin insecticida que no las deja subir a la planta.
    en: A band with no insecticide that keeps them from climbing a plant.
  usage:
    es: Rodeá el tronco sin dejar huecos, y podá las ramas que toquen el suelo o una pared, que les hacen de puente.
    en: Wrap the trunk with no gaps, and trim branches that touch the ground or a wall, which serve as bridges.
  warnings:
    es: Protege una planta, pero no elimina el hormiguero. Aflojala a medida que el tronco crece.
    en: It protects one plant, but doesn't remove the nest. Loosen it as the trunk grows.
  price: "$ 4.800"
  tags: barrier
  url: https://jardin.example/productos/trunk-barrier
  image: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'%3E%3Cpath fill='%23eef4e6' d='M0 0h64v64H0z'/%3E%3Cpath fill='%237a5533' d='M26 22h12l2 36H24z'/%3E%3Ccircle cx='32' cy='17' r='14' fill='%234d8b3c'/%3E%3Cpath fill='%23fff' stroke='%23456' d='M23 38h18l3 9H20z'/%3E%3C/svg%3E"

- id: mound_bait
  name: { es: Cebo para hormigas coloradas, en: Fire ant bait }
  summary:
    es: Gránulos que las obreras entran al montículo.
    en: Granules that the workers take into the mound.
  usage:
    es: Con el suelo seco y calzado cerrado, esparcí lo que indica la etiqueta alrededor del montículo, sin tocarlo.
    en: On dry ground and in closed shoes, spread the amount on the label around the mound, without touching it.
  warnings: *loose_outdoors
  price: "$ 9.700"
  tags: open, loose
  url: https://jardin.example/productos/mound-bait
  image: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'%3E%3Cpath fill='%23eef4e6' d='M0 0h64v64H0z'/%3E%3Cpath fill='%23c8502e' d='M18 10h28l3 44H15z'/%3E%3Cpath fill='%230003' d='M18 10h28v5H18z'/%3E%3Ccircle cx='32' cy='35' r='11' fill='%23fff'/%3E%3Cpath stroke='%236b4a2b' stroke-width='4' stroke-linecap='round' d='m26 36 2-3m5 7 3-1m-2-8 3 2'/%3E%3C/svg%3E"

- id: sugar_gel
  name: { es: Gel dulce de acción lenta, en: Slow sugar gel }
  summary:
    es: Un cebo dulce que las hormigas reparten en toda la colonia.
    en: A sweet bait that ants share with the whole colony.
  usage:
    es: Poné gotas al costado de la fila, como indica la etiqueta. Guardá lo dulce y no limpies ese sector mientras coman.
    en: Put drops beside the trail, as the label directs. Put sweet food away, and don't clean that spot while they feed.
  warnings: &open_gel
    es: Solo para interiores, lejos de chicos, mascotas, alimentos y vajilla. Leé la etiqueta.
    en: Indoors only, away from children, pets, food and dishes. Read the label.
  price: "$ 7.200"
  tags: open, gel
  url: https://jardin.example/productos/sugar-gel
  image: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'%3E%3Cpath fill='%23eef4e6' d='M0 0h64v64H0z'/%3E%3Cpath fill='%23fff' stroke='%23456' d='m27 20 4-13h2l4 13v27H27z'/%3E%3Cpath fill='%23e8a317' d='M28 25h8v21h-8zM44 9q6 8 0 9-6-1 0-9'/%3E%3Cpath stroke='%23456' stroke-width='3' d='M22 48h20m-10 0v9m-6 0h12'/%3E%3C/svg%3E"

- id: sugar_station
  name: { es: Portacebo cerrado con cebo dulce, en: Closed sugar bait station }
  summary:
    es: Cebo dulce y lento en una caja cerrada, para adentro o afuera.
    en: Slow, sweet bait in a closed box, for indoors or outdoors.
  usage:
    es: Fijalo al costado de la fila, a la sombra, y no lo muevas mientras entren. Cambialo cuando lo indique la etiqueta.
    en: Fix it beside the trail, in the shade, and leave it while they visit. Replace it when the label says.
  warnings: *closed_station
  price: "$ 10.300"
  tags: station
  url: https://jardin.example/productos/sugar-station
  image: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'%3E%3Cpath fill='%23eef4e6' d='M0 0h64v64H0z'/%3E%3Cpath fill='%23d9a521' d='M9 46V34q23-20 46 0v12z'/%3E%3Cpath fill='%230005' d='M6 46h52v4H6zM18 46v-4a4 4 0 0 1 8 0v4zm20 0v-4a4 4 0 0 1 8 0v4z'/%3E%3Ccircle cx='32' cy='31' r='3' fill='%23fff'/%3E%3C/svg%3E"

- id: carpenter_gel
  name: { es: Gel para hormigas carpinteras, en: Carpenter ant gel }
  summary:
    es: Un cebo que llega al nido sin abrir la madera.
    en: A bait that reaches the nest without opening the wood.
  usage:
    es: Al anochecer, aplicalo como indica la etiqueta junto al aserrín y en las grietas por donde salen.
    en: At dusk, apply it as the label directs by the sawdust and in the cracks they come out of.
  warnings: *open_gel
  price: "$ 11.600"
  tags: open, gel
  url: https://jardin.example/productos/carpenter-gel
  image: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'%3E%3Cpath fill='%23eef4e6' d='M0 0h64v64H0z'/%3E%3Cpath fill='%23fff' stroke='%23456' d='m27 20 4-13h2l4 13v27H27z'/%3E%3Cpath fill='%239a4b3a' d='M28 25h8v21h-8zM44 9q6 8 0 9-6-1 0-9'/%3E%3Cpath stroke='%23456' stroke-width='3' d='M22 48h20m-10 0v9m-6 0h12'/%3E%3C/svg%3E"

- id: pharaoh_gel
  name: { es: Gel para hormigas diminutas, en: Tiny ant gel }
  summary:
    es: Un cebo para hormigas faraón y fantasma, que no espanta a la colonia.
    en: A bait for pharaoh and ghost ants that doesn't scatter the colony.
  usage:
    es: Poné gotas en cada rincón donde las veas, como indica la etiqueta. No uses aerosol ni lavandina cerca.
    en: Put drops in every corner where you see them, as the label directs. Use no spray or bleach nearby.
  warnings: *open_gel
  price: "$ 9.100"
  tags: open, gel
  url: https://jardin.example/productos/pharaoh-gel
  image: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'%3E%3Cpath fill='%23eef4e6' d='M0 0h64v64H0z'/%3E%3Cpath fill='%23fff' stroke='%23456' d='m27 20 4-13h2l4 13v27H27z'/%3E%3Cpath fill='%233a86b8' d='M28 25h8v21h-8zM44 9q6 8 0 9-6-1 0-9'/%3E%3Cpath stroke='%23456' stroke-width='3' d='M22 48h20m-10 0v9m-6 0h12'/%3E%3C/svg%3E"

- id: protein_station
  name: { es: Portacebo cerrado con cebo proteico, en: Closed protein bait station }
  summary:
    es: Cebo en una caja cerrada, para carpinteras, coloradas, faraón y fantasma.
    en: Bait in a closed box, for carpenter, fire, pharaoh and ghost ants.
  usage:
    es: Fijalo por donde pasan, sin tocar el nido, y no uses aerosol cerca. Cambialo cuando lo indique la etiqueta.
    en: Fix it where they pass, without touching the nest, and use no spray nearby. Replace it when the label says.
  warnings: *closed_station
  price: "$ 11.900"
  tags: station
  url: https://jardin.example/productos/protein-station
  image: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'%3E%3Cpath fill='%23eef4e6' d='M0 0h64v64H0z'/%3E%3Cpath fill='%239a4b3a' d='M9 46V34q23-20 46 0v12z'/%3E%3Cpath fill='%230005' d='M6 46h52v4H6zM18 46v-4a4 4 0 0 1 8 0v4zm20 0v-4a4 4 0 0 1 8 0v4z'/%3E%3Ccircle cx='32' cy='31' r='3' fill='%23fff'/%3E%3C/svg%3E"

- id: rat_trap
  name: { es: Trampa de golpe para ratas, en: Rat snap trap }
  summary:
    es: Una trampa reutilizable, sin veneno.
    en: A reusable trap, with no poison.
  usage:
    es: Ponela contra la pared, con el cebo hacia ella. Dejala unos días con cebo y sin armar, porque desconfían de lo nuevo. Revisala cada mañana.
    en: Set it against the wall, with the bait towards it. Leave it baited and unset for a few days, because they distrust new things. Check it every morning.
  warnings:
    es: Puede quebrar un dedo. No usar donde haya chicos o mascotas. Usá guantes para vaciarla.
    en: It can break a finger. Not for use near children or pets. Wear gloves to empty it.
  price: "$ 5.400"
  tags: open
  url: https://jardin.example/productos/rat-trap
  image: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'%3E%3Cpath fill='%23eef4e6' d='M0 0h64v64H0z'/%3E%3Cpath fill='%23c99a5b' d='M8 38h48v10H8z'/%3E%3Cpath fill='none' stroke='%23456' stroke-width='3' d='M32 38 16 18'/%3E%3Cpath fill='%23d9a521' d='m42 38 10-8v8z'/%3E%3C/svg%3E"

- id: rat_box
  name: { es: Trampa para ratas en caja con llave, en: Rat trap in a locked box }
  summary:
    es: Una trampa de golpe adentro de una caja cerrada, sin veneno.
    en: A snap trap inside a closed box, with no poison.
  usage:
    es: Fijala contra la pared, por donde pasan, y cerrala con la llave. Revisala cada mañana.
    en: Fix it against the wall, where they pass, and lock it. Check it every morning.
  warnings:
    es: Guardá la llave lejos de los chicos. Usá guantes para vaciarla.
    en: Keep the key away from children. Wear gloves to empty it.
  price: "$ 14.800"
  tags: station
  url: https://jardin.example/productos/rat-box
  image: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'%3E%3Cpath fill='%23eef4e6' d='M0 0h64v64H0z'/%3E%3Cpath fill='%23345' d='M8 22h48v26H8z'/%3E%3Cpath fill='%23eef4e6' d='M14 48v-8a6 6 0 0 1 12 0v8z'/%3E%3Ccircle cx='44' cy='32' r='4' fill='%23d9a521'/%3E%3C/svg%3E"

- id: rat_mesh
  name: { es: Malla de acero para tapar huecos, en: Steel mesh for gaps }
  summary:
    es: No la pueden roer.
    en: They cannot gnaw through it.
  usage:
    es: Tapá todo hueco por donde entre un lápiz, sobre todo junto a caños y debajo de las puertas. No tapes las ventilaciones de gas.
    en: Block every gap that a pencil fits into, above all around pipes and under doors. Don't block gas vents.
  warnings:
    es: Los bordes cortan. Usá guantes.
    en: Its edges cut. Wear gloves.
  price: "$ 7.200"
  tags: barrier
  url: https://jardin.example/productos/rat-mesh
  image: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'%3E%3Cpath fill='%23eef4e6' d='M0 0h64v64H0z'/%3E%3Cpath stroke='%23678' stroke-width='2' d='M12 18h40M12 27h40M12 36h40M12 45h40M18 12v40M27 12v40M36 12v40M45 12v40'/%3E%3C/svg%3E"
