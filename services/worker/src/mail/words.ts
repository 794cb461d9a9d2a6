import { localize, type Text } from "#engine";

const WORDS = {
  urgent: { en: "URGENT", es: "URGENTE", pt: "URGENTE" },
  reminder: { en: "Still waiting", es: "Sigue esperando", pt: "Ainda esperando" },
  waits: {
    en: "A conversation is waiting for a person.",
    es: "Una conversación espera a una persona.",
    pt: "Uma conversa espera por uma pessoa.",
  },
  unread: {
    en: "Nobody has read this message, and it may be an emergency",
    es: "Nadie leyó este mensaje, y puede ser una emergencia",
    pt: "Ninguém leu esta mensagem, e pode ser uma emergência",
  },
  unread_waits: {
    en: "The assistant could not read what a customer sent. Please read it now.",
    es: "El asistente no pudo leer lo que mandó un cliente. Hay que leerlo ahora.",
    pt: "O assistente não conseguiu ler o que um cliente enviou. Leia agora, por favor.",
  },
  unread_gathered: {
    en: "Each of these conversations has a message that nobody has read, and it may be an emergency. The assistant could not read them. Please read them now.",
    es: "Cada una de estas conversaciones tiene un mensaje que nadie leyó, y puede ser una emergencia. El asistente no pudo leerlos. Hay que leerlos ahora.",
    pt: "Cada uma destas conversas tem uma mensagem que ninguém leu, e pode ser uma emergência. O assistente não conseguiu lê-las. Leia agora, por favor.",
  },
  conversations: { en: "Conversations", es: "Conversaciones", pt: "Conversas" },
  reason: { en: "Reason", es: "Motivo", pt: "Motivo" },
  since: { en: "Since", es: "Desde", pt: "Desde" },
  answer_by: {
    en: "Reply on {channel} by",
    es: "Responder por {channel} antes del",
    pt: "Responder pelo {channel} até",
  },
  then_template: {
    en: "After that, the customer is asked to write back, and only then gets your reply.",
    es: "Después, se le pide al cliente que vuelva a escribir, y solo entonces recibe la respuesta.",
    pt: "Depois disso, pedimos ao cliente que escreva de novo, e só então ele recebe a resposta.",
  },
  then_nothing: {
    en: "After that, no reply reaches the customer unless they write again.",
    es: "Después, ninguna respuesta le llega al cliente si no vuelve a escribir.",
    pt: "Depois disso, nenhuma resposta chega ao cliente, a menos que ele escreva de novo.",
  },
  open: { en: "Read it and reply here:", es: "Para leerla y responder:", pt: "Para ler e responder:" },
  contact: { en: "Contact", es: "Contacto", pt: "Contato" },
  no_contact: { en: "None was left.", es: "No dejó datos.", pt: "Não deixou dados." },
  answers: { en: "Answers", es: "Respuestas", pt: "Respostas" },
  signs: { en: "What the signs point to", es: "A qué apuntan las señales", pt: "Para onde os sinais apontam" },
  identified: { en: "identified", es: "identificado", pt: "identificado" },
  unsure: { en: "unsure", es: "sin certeza", pt: "sem certeza" },
  unfinished: { en: "questions remain", es: "faltan preguntas", pt: "faltam perguntas" },
  figures: { en: "Worked out", es: "Calculado", pt: "Calculado" },
  wrote: { en: "The customer wrote", es: "Lo que escribió", pt: "O que escreveu" },
  photos: { en: "Photos", es: "Fotos", pt: "Fotos" },
  unconfirmed: { en: "not confirmed", es: "sin confirmar", pt: "não confirmado" },
  your_conversation: { en: "Your conversation", es: "Tu conversación", pt: "Sua conversa" },
  files: {
    en: "Voice notes, files, locations and contact cards",
    es: "Notas de voz, archivos, ubicaciones y contactos",
    pt: "Mensagens de voz, arquivos, localizações e contatos",
  },
  photo: {
    en: "(A photo, which is in the chat.)",
    es: "(Una foto, que está en el chat.)",
    pt: "(Uma foto, que está no chat.)",
  },
  resume: {
    en: "Carry on the conversation here:",
    es: "La conversación sigue acá:",
    pt: "Continue a conversa aqui:",
  },
  expires: {
    en: "The link works for {days} days, for whoever has it. This address was left in our chat; if that was not you, ignore this mail.",
    es: "El enlace sirve {days} días, para quien lo tenga. Alguien dejó esta dirección en nuestro chat; si fue otra persona, este correo se puede ignorar.",
    pt: "O link vale {days} dias, para quem o tiver. Este endereço foi deixado no nosso chat; se não foi você, ignore este e-mail.",
  },
  asked_reminder: {
    en: "This is the reminder that you asked for in the chat of {shop}.",
    es: "Este es el recordatorio que pediste en el chat de {shop}.",
    pt: "Este é o lembrete que você pediu no chat de {shop}.",
  },
  wait_over: {
    en: "The wait is over, and we can go on.",
    es: "Terminó la espera y podemos seguir.",
    pt: "A espera terminou e podemos continuar.",
  },
  stop_reminders: {
    en: "To get no more reminders from us:",
    es: "Para no recibir más recordatorios nuestros:",
    pt: "Para não receber mais lembretes nossos:",
  },
} satisfies Record<string, Text>;

export const mailWords = (language: string) => (name: keyof typeof WORDS) => localize(WORDS[name], language);
