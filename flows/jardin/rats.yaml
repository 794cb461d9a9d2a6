# The shop sells no rat poison: only traps, and mesh to keep the next ones out.

safety:
  - products: [rat_trap, rat_box, rat_mesh]
    only_if: { pest: rats }
    because: { es: Solo sirve contra ratas y ratones., en: It only works on rats and mice. }

nodes:
  rat_signs:
    confirm:
      es: ¿Viste alguna, o encontraste excrementos o cosas roídas?
      en: Have you seen one, or found droppings or gnawed things?
    label: { es: Señales de roedores, en: Signs of rodents }
    help:
      es: Los excrementos parecen granos de arroz oscuros. No los barras en seco; mojalos con lavandina diluida y usá guantes.
      en: Droppings look like dark grains of rice. Don't sweep them dry; wet them with diluted bleach, and wear gloves.
    yes: rat_many
    no: rat_watch
    unsure: rat_watch

  rat_watch:
    say:
      es: Antes de comprar nada, confirmemos. Esta noche espolvoreá harina junto a la pared, donde sospechás. Si a la mañana hay huellas, avisame y seguimos.
      en: Let's make sure before you buy anything. Tonight, dust some flour along the wall where you suspect them. If there are tracks in the morning, tell me and we'll go on.

  rat_many:
    confirm:
      es: ¿Las ves de día, o varias a la vez?
      en: Do you see them by day, or several at once?
    label: { es: De día o varias juntas, en: By day or several at once }
    help:
      es: Salen de noche y evitan a la gente. Si se dejan ver, suelen ser muchas.
      en: They come out at night and avoid people. When they let themselves be seen, there are usually many.
    yes: refer_rats
    no: rat_pets

  rat_pets:
    ask: pets_or_children
    help:
      es: Una trampa al descubierto puede quebrar un dedo o una pata.
      en: An uncovered trap can break a finger or a paw.
    edges:
      - when: { pets_or_children: false }
        to: rat_open
        example_message: [ahí no entran ni chicos ni animales, no children or animals go in there]
      - otherwise: true
        to: rat_closed
        example_message: [el perro duerme ahí, the dog sleeps there]

  rat_open:
    recommend: [rat_trap, rat_mesh]
    feedback_after: 14d
    text:
      es: Para unas pocas alcanza con **trampas de golpe**. Tapá también por dónde entran y guardá la comida, porque si no, vienen otras.
      en: For a few, **snap traps** are enough. Block the way in and put food away too, or others will come.

  rat_closed:
    recommend: [rat_box, rat_mesh]
    feedback_after: 14d
    text:
      es: En ese lugar conviene una **trampa en caja con llave**, donde entran solo ellas. Tapá también por dónde pasan y guardá la comida, porque si no, vienen otras.
      en: That spot calls for a **trap in a locked box**, which only they can enter. Block the way in and put food away too, or others will come.

  refer_rats:
    handoff: rat_infestation
    label: { es: Muchas ratas, en: Many rats }
    collect: [contact_name, contact_phone, contact_email, photo]
    text:
      es: Eso indica que son muchas, y con trampas no alcanza. Desde el vivero te ponemos en contacto con un profesional. Mientras tanto, no pongas veneno.
      en: That means there are many, and traps won't do. The shop will put you in touch with a professional. Until then, put down no poison.
