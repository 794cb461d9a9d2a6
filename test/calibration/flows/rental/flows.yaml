format: 1
name: Finding a flat
languages: [en]
start: pets

fields:
  pets: { type: boolean, only_when_asked: true }
  smoke: { type: boolean, only_when_asked: true }
  stairs: { type: boolean, only_when_asked: true }
  car: { type: boolean, only_when_asked: true }
  cook: { type: boolean, only_when_asked: true }
  visit: { type: boolean, only_when_asked: true }
  quiet: { type: boolean, only_when_asked: true }
  heater: { type: boolean, only_when_asked: true }

nodes:
  pets: { ask: pets, text: "Do you have any pets?", next: smoke }
  smoke: { ask: smoke, text: "Do you smoke?", next: stairs }
  stairs: { ask: stairs, text: "Would a flat with stairs be all right?", next: car }
  car: { ask: car, text: "Do you need a parking space?", next: cook }
  cook: { ask: cook, text: "Do you cook much?", next: visit }
  visit: { ask: visit, text: "Can you come for a viewing tomorrow?", next: quiet }
  quiet: { ask: quiet, text: "Do you mind street noise?", next: heater }
  heater: { ask: heater, text: "Does the heater in your current flat work?", next: done }
  done: { say: Thank you. We will send you some flats. }
