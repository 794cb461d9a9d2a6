type Texts = { readonly en: string; readonly es: string };

/** Outcomes are stored in English or as the system's error codes, so they are worded as they are read. */
const OUTCOMES: readonly [RegExp, Texts][] = [
  [/^a private address$/, { en: "a private address", es: "es una dirección privada" }],
  [
    /^no answer in time$|^E[A-Z_]*TIMEDOUT$|^UND_ERR_\w+_TIMEOUT$/,
    { en: "no answer in time", es: "no respondió a tiempo" },
  ],
  [/^(ENOTFOUND|EAI_AGAIN)$/, { en: "its address was not found", es: "no se encontró su dirección" }],
  [/^ECONNREFUSED$/, { en: "the connection was refused", es: "rechazó la conexión" }],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/, { en: "the connection was cut", es: "se cortó la conexión" }],
  [/^[A-Z_]*(CERT|TLS|SSL|SIGNATURE)[A-Z_\d]*$/, { en: "no secure connection", es: "no se logró una conexión segura" }],
  [/^stopped$/, { en: "stopped", es: "se interrumpió" }],
];

/** How a request to another server ended, for a reader. An HTTP status is the same in every language. */
export function outcomeInWords(outcome: string, language: keyof Texts): string {
  const [, known] = OUTCOMES.find(([pattern]) => pattern.test(outcome)) ?? [];
  if (known) return known[language];
  if (language === "en" || /^HTTP \d+$/.test(outcome)) return outcome;
  return outcome.endsWith(" is not set") ? "falta su clave" : "sin conexión";
}
