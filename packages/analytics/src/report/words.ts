import { localize, type Text } from "#engine";

const WORDS = {
  title: { en: "Report for {month}", es: "Informe de {month}", pt: "Relatório de {month}" },
  period: {
    en: "Conversations that began from {from} to {to} ({zone}).",
    es: "Conversaciones iniciadas del {from} al {to} ({zone}).",
    pt: "Conversas iniciadas de {from} a {to} ({zone}).",
  },
  under_way: { en: "The month has not ended.", es: "El mes no terminó.", pt: "O mês ainda não terminou." },
  expired: {
    en: "The oldest conversations may have been erased by the retention setting, and those are not counted.",
    es: "Las conversaciones más antiguas pueden haberse borrado por el plazo de conservación, y esas no se cuentan.",
    pt: "As conversas mais antigas podem ter sido apagadas pelo prazo de retenção, e essas não são contadas.",
  },
  generated: {
    en: "It includes generated conversations, which no customer had.",
    es: "Incluye conversaciones generadas, que no son de clientes.",
    pt: "Inclui conversas geradas, que não são de clientes.",
  },
  only_channel: { en: "Channel: {channel}.", es: "Canal: {channel}.", pt: "Canal: {channel}." },
  summary: { en: "Summary", es: "Resumen", pt: "Resumo" },
  sessions: { en: "Conversations", es: "Conversaciones", pt: "Conversas" },
  resolved: { en: "Resolved", es: "Resueltas", pt: "Resolvidas" },
  recommended: { en: "With a recommendation", es: "Con una recomendación", pt: "Com uma recomendação" },
  clicked: { en: "With a click", es: "Con un clic", pt: "Com um clique" },
  bought: { en: "With a purchase", es: "Con una compra", pt: "Com uma compra" },
  revenue: { en: "Revenue in {currency}", es: "Ingresos en {currency}", pt: "Receita em {currency}" },
  handed_off: { en: "Handed off", es: "Derivadas", pt: "Encaminhadas" },
  helped: { en: "Helped by staff", es: "Atendidas por el equipo", pt: "Atendidas pela equipe" },
  by_product: { en: "Sales by product", es: "Ventas por producto", pt: "Vendas por produto" },
  funnel: {
    en: "recommended → clicked → bought",
    es: "recomendado → clic → compra",
    pt: "recomendado → clique → compra",
  },
  lost: { en: "Lost to empty stock", es: "Perdido por falta de stock", pt: "Perdido por falta de estoque" },
  by_reason: { en: "Hand-off reasons", es: "Motivos de derivación", pt: "Motivos de encaminhamento" },
  by_day: { en: "Conversations by day", es: "Conversaciones por día", pt: "Conversas por dia" },
  to_mend: { en: "What to mend", es: "Qué mejorar", pt: "O que melhorar" },
  where: { en: "Where", es: "Dónde", pt: "Onde" },
  times: { en: "Times", es: "Veces", pt: "Vezes" },
  drop_off: { en: "Abandoned at a step", es: "Abandonadas en un paso", pt: "Abandonadas em um passo" },
  missed: { en: "Messages not understood", es: "Mensajes no entendidos", pt: "Mensagens não entendidas" },
  sold_out: { en: "Out of stock when wanted", es: "Sin stock cuando hacía falta", pt: "Sem estoque quando necessário" },
  did_not_work: { en: "Advice that did not work", es: "Consejo que no funcionó", pt: "Conselho que não funcionou" },
  unsure: { en: "A table ended unsure", es: "Una tabla terminó sin certeza", pt: "Uma tabela terminou sem certeza" },
  dead_end: { en: "The flow had no way on", es: "El flujo no tenía salida", pt: "O fluxo não tinha saída" },
  product_unavailable: {
    en: "No product was available",
    es: "No había producto disponible",
    pt: "Não havia produto disponível",
  },
  no_orders: {
    en: "Purchases are counted only if your online shop reports its orders.",
    es: "Las compras se cuentan solo si tu tienda en línea informa sus pedidos.",
    pt: "As compras só são contadas se a sua loja on-line informar os pedidos.",
  },
  all_figures: {
    en: "All the figures, and the file for a spreadsheet:",
    es: "Todas las cifras, y el archivo para una hoja de cálculo:",
    pt: "Todos os números, e o arquivo para uma planilha:",
  },
  recipients: {
    en: "An owner chooses who gets this report:",
    es: "Un propietario elige quién recibe este informe:",
    pt: "Um proprietário escolhe quem recebe este relatório:",
  },
  asked_at: { en: "Asked on", es: "Fecha", pt: "Data" },
  other_details: { en: "Other details", es: "Otros datos", pt: "Outros dados" },
  reason: { en: "Reason", es: "Motivo", pt: "Motivo" },
  answers: { en: "Answers", es: "Respuestas", pt: "Respostas" },
  advised: { en: "Advised", es: "Recomendado", pt: "Recomendado" },
  withdrawn: { en: "withdrawn", es: "retirado", pt: "retirado" },
  attended: { en: "Attended", es: "Atendido", pt: "Atendido" },
  attended_by: { en: "Attended by", es: "Atendido por", pt: "Atendido por" },
  attended_at: { en: "Attended on", es: "Fecha de atención", pt: "Data do atendimento" },
  yes: { en: "Yes", es: "Sí", pt: "Sim" },
  no: { en: "No", es: "No", pt: "Não" },
  language: { en: "Language", es: "Idioma", pt: "Idioma" },
  conversation: { en: "Conversation", es: "Conversación", pt: "Conversa" },
  damaged: { en: "Damaged, and cannot be read", es: "Dañada: no se puede leer", pt: "Danificada: não pode ser lida" },
} satisfies Record<string, Text>;

export const REPORT_LANGUAGES = Object.keys(WORDS.title);

/** The words of the files and the mail that an owner gets. */
export const reportWords =
  (language: string) =>
  (name: keyof typeof WORDS, slots: Readonly<Record<string, string>> = {}) =>
    localize(WORDS[name], language).replace(/\{(\w+)\}/g, (_, slot) => slots[slot] ?? "");
