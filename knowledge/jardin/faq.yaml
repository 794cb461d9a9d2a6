- id: how_to_apply
  question: { es: ¿Cómo se aplica?, en: How do I apply it? }
  answer:
    es: "**{{ product.name }}**: {{ product.usage }}"
    en: "**{{ product.name }}**: {{ product.usage }}"
  example_message: [y eso cómo se usa, how do I use it]

- id: dose
  question: { es: ¿Cuánto tengo que poner?, en: How much should I use? }
  answer:
    es: La cantidad está en la etiqueta del envase, y es la que vale. Poner de más no lo hace más rápido.
    en: The amount is on the package label, and that is the one to follow. Using more doesn't make it faster.
  example_message: [cuántos gramos le pongo, what is the right dose]

- id: precautions
  question: { es: ¿Es peligroso para chicos o mascotas?, en: Is it dangerous to children or pets? }
  answer:
    es: "Con **{{ product.name }}**, tené en cuenta esto. {{ product.warnings }}"
    en: "With **{{ product.name }}**, keep this in mind. {{ product.warnings }}"
  example_message: [le puede hacer mal a un gato, would it be safe around a dog]

- id: price
  question: { es: ¿Cuánto cuesta?, en: How much does it cost? }
  answer:
    es: "**{{ product.name }}** sale {{ product.price }}."
    en: "**{{ product.name }}** costs {{ product.price }}."
  example_message: [cuánto sale, what is the price]

- id: rain
  question: { es: ¿Puedo aplicarlo si va a llover?, en: Can I apply it before rain? }
  answer:
    es: Mejor esperá a que esté seco, y no riegues después. Las hormigas no levantan el cebo húmedo, y el agua arrastra el producto. Si ya se mojó, retiralo con guantes y reponelo cuando se seque el suelo.
    en: Better to wait for dry weather, and don't water afterwards. Ants leave damp bait, and water washes the product away. If it got wet, pick it up with gloves and replace it once the ground is dry.
  example_message: [y si llueve esta noche, what if it rains tonight]

- id: how_long
  question: { es: ¿Cuánto tarda en hacer efecto?, en: How long does it take to work? }
  answer:
    es: Un cebo tarda de días a semanas, porque tiene que llegar a toda la colonia. Ver más hormigas al principio es buena señal. Si pasa el plazo de la etiqueta y siguen igual, avisanos.
    en: A bait takes days to weeks, because it has to reach the whole colony. Seeing more ants at first is a good sign. If the time on the label passes with no change, let us know.
  example_message: [en cuántos días se van, how soon will they be gone]

- id: spray
  question: { es: ¿Puedo usar un aerosol?, en: Can I use a spray? }
  answer:
    es: No conviene. Mata solo a las que ves, aleja al resto del cebo, y a las faraón y fantasma les divide la colonia.
    en: Better not. It kills only the ones you see, drives the rest from the bait, and splits colonies of pharaoh and ghost ants.
  example_message: [no es más fácil echarles aerosol, can't I just spray them]

- id: vegetable_garden
  question: { es: ¿Se puede usar en la huerta?, en: Can it be used in a vegetable garden? }
  answer:
    es: Cerca de plantas comestibles, estanques o colmenas no va nada suelto. Solo barreras o portacebos cerrados, puestos fuera del cantero y lejos del agua.
    en: Nothing loose goes near edible plants, ponds or beehives. Only barriers or closed stations, placed outside the bed and away from the water.
  example_message: [sirve para usar entre verduras, could it be used around vegetables]

- id: storage
  question: { es: ¿Cómo guardo o tiro lo que sobra?, en: How do I store or dispose of what is left? }
  answer:
    es: Guardalo en su envase, cerrado y seco, bajo llave y lejos de los alimentos. Para tirarlo seguí la etiqueta; nunca va por el desagüe.
    en: Keep it in its package, closed and dry, locked up and away from food. To dispose of it, follow the label; it never goes down the drain.
  example_message: [dónde guardo lo que me sobra, what do I do with the leftovers]

- id: prevention
  question: { es: ¿Cómo evito que vuelvan?, en: How do I keep them from coming back? }
  answer:
    es: |-
      Sacales lo que vienen a buscar:
      - Guardá lo dulce y la comida de las mascotas en frascos cerrados.
      - Arreglá pérdidas de agua y sellá las grietas.
      - Controlá los pulgones y podá las ramas que tocan la casa.
    en: |-
      Take away what they come for:
      - Keep sweets and pet food in closed jars.
      - Fix leaks and seal cracks.
      - Control aphids and trim branches that touch the house.
  example_message: [qué hago para que no vuelvan, how do I stop them returning]
