import type { FlowNode, Text } from "#engine";

export type BoxKind = FlowNode["kind"] | "start" | "urgent" | "guard" | "file" | "computed";

interface Look {
  readonly name: Text;
  readonly fill: string;
  /** Also the colour of the caption, so it must be readable on `fill`. */
  readonly stroke: string;
  readonly corner: number;
  readonly dashes?: string;
  readonly mermaid: readonly [open: string, close: string];
}

/** In the legend's order. */
export const LOOKS: Readonly<Record<BoxKind, Look>> = {
  start: {
    name: { en: "Start", es: "Inicio", pt: "Início" },
    fill: "#e2e8f0",
    stroke: "#1e293b",
    corner: 22,
    mermaid: ["([", "])"],
  },
  ask: {
    name: { en: "Question", es: "Pregunta", pt: "Pergunta" },
    fill: "#e8f1fd",
    stroke: "#1d4ed8",
    corner: 10,
    mermaid: ["(", ")"],
  },
  confirm: {
    name: { en: "Yes or no", es: "Sí o no", pt: "Sim ou não" },
    fill: "#e8f1fd",
    stroke: "#1e40af",
    corner: 18,
    mermaid: ["(", ")"],
  },
  try: {
    name: { en: "Step to try", es: "Paso para probar", pt: "Passo para tentar" },
    fill: "#e0f5f1",
    stroke: "#0f766e",
    corner: 10,
    mermaid: ["(", ")"],
  },
  branch: {
    name: { en: "Choice with no question", es: "Decisión sin pregunta", pt: "Decisão sem pergunta" },
    fill: "#f3ecfd",
    stroke: "#6d28d9",
    corner: 10,
    mermaid: ["{{", "}}"],
  },
  say: {
    name: { en: "Message", es: "Mensaje", pt: "Mensagem" },
    fill: "#f8fafc",
    stroke: "#475569",
    corner: 2,
    mermaid: ["[", "]"],
  },
  recommend: {
    name: { en: "Recommendation", es: "Recomendación", pt: "Recomendação" },
    fill: "#e6f6ea",
    stroke: "#166534",
    corner: 2,
    mermaid: ["[[", "]]"],
  },
  approve: {
    name: { en: "Staff approve", es: "El equipo aprueba", pt: "A equipe aprova" },
    fill: "#fdeee3",
    stroke: "#9a3412",
    corner: 2,
    mermaid: ["[/", "/]"],
  },
  call: {
    name: { en: "Asks another system", es: "Consulta a otro sistema", pt: "Consulta outro sistema" },
    fill: "#e3f6f8",
    stroke: "#155e75",
    corner: 2,
    mermaid: ["[(", ")]"],
  },
  assess: {
    name: { en: "The model assesses", es: "El modelo evalúa", pt: "O modelo avalia" },
    fill: "#fbeafb",
    stroke: "#86198f",
    corner: 2,
    mermaid: ["[/", "/]"],
  },
  identify: {
    name: { en: "Table", es: "Tabla", pt: "Tabela" },
    fill: "#e0f2fe",
    stroke: "#075985",
    corner: 10,
    mermaid: ["[(", ")]"],
  },
  wait: {
    name: { en: "Wait", es: "Espera", pt: "Espera" },
    fill: "#f5f5f4",
    stroke: "#44403c",
    corner: 10,
    mermaid: ["([", "])"],
  },
  handoff: {
    name: { en: "To a person", es: "Pasa a una persona", pt: "Passa a uma pessoa" },
    fill: "#fef3dc",
    stroke: "#92400e",
    corner: 2,
    mermaid: ["[", "]"],
  },
  urgent: {
    name: { en: "Urgent, to a person", es: "Urgente, a una persona", pt: "Urgente, a uma pessoa" },
    fill: "#fde8e8",
    stroke: "#b91c1c",
    corner: 2,
    mermaid: ["[", "]"],
  },
  file: {
    name: { en: "Included file", es: "Archivo incluido", pt: "Arquivo incluído" },
    fill: "#eef2ff",
    stroke: "#3730a3",
    corner: 2,
    mermaid: ["[[", "]]"],
  },
  guard: {
    name: { en: "At any time", es: "En cualquier momento", pt: "A qualquer momento" },
    fill: "#ffffff",
    stroke: "#9d174d",
    corner: 10,
    dashes: "6 4",
    mermaid: ["(", ")"],
  },
  computed: {
    name: { en: "Computed value", es: "Valor calculado", pt: "Valor calculado" },
    fill: "#fefce8",
    stroke: "#713f12",
    corner: 2,
    mermaid: ["[", "]"],
  },
};

export const INK = "#111827";
