import type { ResolutionKind } from "#protocol";
import { defineStrings } from "../kit/index.ts";

type Forms = Record<ResolutionKind | "helped" | "person", string>;

const EN: Forms = {
  resolved: "Resolved",
  unrated: "Did not say",
  waiting: "To continue later",
  unresolved: "Not resolved",
  handed_off: "Handed off",
  abandoned: "Abandoned",
  going: "In progress",
  helped: "Helped by staff",
  person: "Waiting for a person",
};

/** The words for a conversation's standing, of `one` and of `many`. Badges, filters and figures all use these. */
export const useStandingWords = defineStrings({
  en: { one: EN, many: EN },
  es: {
    one: {
      resolved: "Resuelta",
      unrated: "Sin opinión",
      waiting: "Sigue más tarde",
      unresolved: "Sin resolver",
      handed_off: "Derivada",
      abandoned: "Abandonada",
      going: "En curso",
      helped: "Atendida por el equipo",
      person: "Espera a una persona",
    },
    many: {
      resolved: "Resueltas",
      unrated: "Sin opinión",
      waiting: "Siguen más tarde",
      unresolved: "Sin resolver",
      handed_off: "Derivadas",
      abandoned: "Abandonadas",
      going: "En curso",
      helped: "Atendidas por el equipo",
      person: "Esperan a una persona",
    },
  },
});

/** In the order of a chart. */
export const RESOLUTIONS = [
  "resolved",
  "unrated",
  "waiting",
  "unresolved",
  "handed_off",
  "abandoned",
  "going",
] as const satisfies readonly ResolutionKind[];
