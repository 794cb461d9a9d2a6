format: 1
name: { en: Router help, es: Ayuda con el router }
languages: [en, es]
greeting:
  en: No internet? Stand by the router, and we'll find out why.
  es: ¿Sin internet? Acércate al router y averiguamos por qué.
start: power

fields:
  burning:
    type: boolean
    label: { en: Smoke or a burnt smell, es: Humo u olor a quemado }
    description:
      { en: The router or its plug smokes or smells burnt, es: El router o su enchufe echan humo o huelen a quemado }
  internet_light:
    type: enum
    label: { en: Internet light, es: Luz de internet }
    description: { en: The colour of the router's internet light, es: El color de la luz de internet del router }
    values:
      green: { label: { en: Green, es: Verde } }
      red: { label: { en: Red, es: Roja }, means: { en: red or orange, es: roja o naranja } }
      dark: { label: { en: "Off", es: Apagada } }
  phone:
    type: text
    format: phone
    label: { en: Phone, es: Teléfono }
    question: { en: What number can we call you on?, es: ¿A qué teléfono podemos llamarte? }
    only_when_asked: true
    sensitive: true
    keep: true

guards:
  - when: { burning: true }
    to: fire_risk
    example_message: [the plug smells burnt, sale humo del router]

handoff:
  text: { en: A technician will take it from here., es: Desde aquí sigue un técnico. }
  collect: [phone]

nodes:
  power:
    confirm: { en: Is the power light on?, es: ¿Está encendida la luz de corriente? }
    image: images/power.png
    alt: { en: The power light is the first from the left., es: La luz de corriente es la primera desde la izquierda. }
    yes: internet
    no: plug

  plug:
    try:
      en: Push the power cable in at both ends, or use another socket. Wait two minutes, then open any website.
      es: Ajusta el cable de corriente en las dos puntas, o usa otro enchufe. Espera dos minutos y abre cualquier sitio.
    label: { en: Check the power cable, es: Revisar el cable de corriente }
    worked: fixed
    failed: { to: power, at_most: 1, then: technician }

  internet:
    ask: internet_light
    text: { en: What colour is the internet light?, es: ¿De qué color está la luz de internet? }
    image: images/internet.png
    alt: { en: The internet light is in the middle., es: La luz de internet es la del medio. }
    edges:
      - { when: { internet_light: green }, to: others, example_message: [it is green, está verde] }
      - { when: { internet_light: dark }, to: cable, example_message: [it is not lit, no prende] }
      - { otherwise: true, to: restart, example_message: [it is red, está roja] }

  cable:
    try:
      en: Pull the cable out of the blue socket, and push it back until it clicks. Then open any website.
      es: Saca el cable de la entrada azul y vuelve a ponerlo hasta oír un clic. Después abre cualquier sitio.
    label: { en: Reseat the line cable, es: Reconectar el cable de la línea }
    image: images/back.png
    alt:
      {
        en: "The blue socket is at the back, left of the yellow ones.",
        es: "La entrada azul está atrás, a la izquierda de las amarillas.",
      }
    worked: fixed
    failed: restart

  restart:
    try:
      en: |
        Restart the router. **Don't press Reset**, which erases its settings.
        1. Unplug it, and count to 30.
        2. Plug it in, and wait two minutes.
        3. Open any website.
      es: |
        Reinicia el router. **No toques Reset**, que borra su configuración.
        1. Desenchúfalo y cuenta hasta 30.
        2. Enchúfalo y espera dos minutos.
        3. Abre cualquier sitio.
    label: { en: Restart the router, es: Reiniciar el router }
    worked: fixed
    failed: { to: internet, at_most: 2, then: technician }

  others:
    confirm:
      en: Does the internet work on another phone or computer?
      es: ¿Hay internet en otro teléfono o computadora?
    yes: rejoin
    no: restart
    unsure: rejoin

  rejoin:
    try:
      en: On the device that fails, forget the Wi-Fi network and join it again. The password is under the router, after `WPA key`.
      es: En el equipo que falla, olvida la red Wi-Fi y vuelve a conectarte. La clave está debajo del router, después de `WPA key`.
    label: { en: Join the Wi-Fi again, es: Volver a conectarse al Wi-Fi }
    worked: fixed
    failed: windows

  windows:
    confirm: { en: Is it a Windows computer?, es: ¿Es una computadora con Windows? }
    yes: renew
    no: device_fault

  renew:
    try:
      en: |
        Open the Command Prompt and run these. Then open any website.
        ```
        ipconfig /flushdns
        ipconfig /renew
        ```
      es: |
        Abre el Símbolo del sistema y ejecuta esto. Después abre cualquier sitio.
        ```
        ipconfig /flushdns
        ipconfig /renew
        ```
    label: { en: Renew the address, es: Renovar la dirección }
    worked: fixed
    failed: device_fault

  fixed:
    say: { en: You're back online., es: Ya tienes internet otra vez. }
    result: resolved

  device_fault:
    say:
      en: The line seems sound, so the fault is likely in that device. Restart it, and if that fails, ask its maker.
      es: La línea parece estar bien, así que la falla debe ser de ese equipo. Reinícialo y, si sigue igual, consulta al fabricante.

  technician:
    handoff: no_service
    label: { en: Still no internet, es: Sigue sin internet }
    text:
      en: You've done all that can be done at home. A technician will check the line and the router.
      es: Ya hiciste todo lo que se puede hacer en casa. Un técnico va a revisar la línea y el router.
    collect: [phone]

  fire_risk:
    handoff: fire_risk
    label: { en: Risk of fire, es: Riesgo de incendio }
    urgent: true
    text:
      en: "**Switch off the power at the fuse box**, and don't touch the router. If there are flames, get out and call the fire brigade."
      es: "**Corta la corriente desde el tablero** y no toques el router. Si hay llamas, sal y llama a los bomberos."
