/** The stock phrases of waits, later questions and reminders. */
export const TIME_PHRASES = {
  month: { en: "Month", es: "Mes", pt: "Mês" },
  waited: { en: "Wait is over", es: "Fin de la espera", pt: "Fim da espera" },
  waiting: {
    en: "Let's come back to this in {{ duration }}.",
    es: "Retomamos dentro de {{ duration }}.",
    pt: "Retomamos daqui a {{ duration }}.",
  },
  go_on_when_ready: {
    en: "We can go on whenever you are ready.",
    es: "Seguimos cuando quieras.",
    pt: "Continuamos quando você quiser.",
  },
  action_go_on: { en: "Go on now", es: "Seguir ahora", pt: "Continuar agora" },
  feedback_later: {
    en: "This takes time. In {{ duration }} I'll ask you here how it went.",
    es: "Esto lleva tiempo. Dentro de {{ duration }} te pregunto por acá cómo te fue.",
    pt: "Isso leva tempo. Daqui a {{ duration }} pergunto aqui como foi.",
  },
  time_passed: {
    en: "Time to check back: the wait of {{ duration }} is over.",
    es: "Es hora de retomar: terminó la espera de {{ duration }}.",
    pt: "Hora de retomar: terminou a espera de {{ duration }}.",
  },
  did_advice_help: {
    en: "Did the advice you got help?",
    es: "¿Te sirvió el consejo?",
    pt: "A orientação ajudou?",
  },
  did_products_help: {
    en: "You were advised {{ products }}. Did that help?",
    es: "Te recomendamos {{ products }}. ¿Te sirvió?",
    pt: "Recomendamos {{ products }}. Isso ajudou?",
  },
  want_reminder: {
    en: "Would you like a reminder then?",
    es: "¿Te mando un recordatorio para esa fecha?",
    pt: "Quer receber um lembrete nessa data?",
  },
  action_remind: { en: "Remind me", es: "Quiero el aviso", pt: "Quero o lembrete" },
  reminder_address: { en: "Email for the reminder", es: "Correo para el recordatorio", pt: "E-mail para o lembrete" },
  ask_reminder_address: {
    en: "Which email address should the reminder go to?",
    es: "¿A qué correo mando el recordatorio?",
    pt: "Para qual e-mail envio o lembrete?",
  },
  reminder_set: {
    en: "Done. You'll get one reminder when it is time.",
    es: "Listo. Te va a llegar un solo recordatorio cuando sea el momento.",
    pt: "Pronto. Você vai receber um único lembrete quando chegar a hora.",
  },
  reminder_stands: {
    en: "You have a reminder set.",
    es: "Hay un recordatorio pendiente.",
    pt: "Há um lembrete marcado.",
  },
  reminder_due: {
    en: "Here is the reminder you asked for.",
    es: "Este es el recordatorio que pediste.",
    pt: "Este é o lembrete que você pediu.",
  },
  action_stop_reminders: { en: "Stop reminders", es: "No quiero avisos", pt: "Parar lembretes" },
  reminder_stopped: {
    en: "All right, you won't get a reminder.",
    es: "De acuerdo, no te va a llegar ningún recordatorio.",
    pt: "Certo, você não vai receber lembrete.",
  },
  reminder_cancelled: {
    en: "The reminder you asked for no longer applies, so it is cancelled.",
    es: "El recordatorio que pediste ya no corresponde, así que quedó cancelado.",
    pt: "O lembrete que você pediu não vale mais e foi cancelado.",
  },
  no_reminder: {
    en: "There is nothing that I can remind you of now.",
    es: "Ahora no hay nada que pueda recordarte.",
    pt: "Agora não há nada de que eu possa lembrar você.",
  },
} as const;
