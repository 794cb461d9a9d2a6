format: 1
name: Catering desk
languages: [en]
start: listen

fields:
  request:
    type: enum
    label: Order
    description: What the client wants done with an order that is already placed
    values: { track: Track an order, refund: Get a refund }
  extras:
    type: list
    label: Extras
    description: The extras that the message is about
    values:
      drinks: Drinks
      desserts: Desserts
      waiters: Waiting staff
      tableware: Plates and cutlery
      decoration: Decoration
      music: Music
      furniture: Tables and chairs
  guests: { type: number, integer: true, min: 0, label: Guests, description: Number of guests }
  hours: { type: number, min: 0, label: Hours, description: How many hours the event lasts }

nodes:
  listen: { say: "How can we help?", report: [request, extras, guests, hours] }
