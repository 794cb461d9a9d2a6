import { defineStrings } from "./language.ts";

export const useKitStrings = defineStrings({
  en: {
    cancel: "Cancel",
    close: "Close",
    save: "Save",
    more: "Show more",
    loading: "Loading…",
    retry: "Try again",
    failed: "This could not be shown",
    stale: "This may be out of date.",
    map: "Map of the flow. Arrow keys move it, + and − zoom, 0 fits it.",
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
    fit: "Fit the whole map",
    problems: {
      unreachable: "The server does not answer. Check your connection.",
    },
    statuses: {
      401: "Please sign in.",
      403: "That is not allowed.",
      404: "It does not exist, or it was erased.",
      409: "That conflicts with how things stand now.",
      429: "Too many tries. Wait a little.",
      other: "That did not work.",
    },
  },
  es: {
    cancel: "Cancelar",
    close: "Cerrar",
    save: "Guardar",
    more: "Mostrar más",
    loading: "Cargando…",
    retry: "Reintentar",
    failed: "No se pudo mostrar esto",
    stale: "Puede que esto no esté al día.",
    map: "Mapa del flujo. Las flechas lo mueven, + y − acercan y alejan, 0 lo ajusta.",
    zoomIn: "Acercar",
    zoomOut: "Alejar",
    fit: "Ver el mapa entero",
    problems: {
      unreachable: "El servidor no responde. Revisa tu conexión.",
    },
    statuses: {
      401: "Inicia sesión.",
      403: "Eso no está permitido.",
      404: "No existe o fue borrado.",
      409: "Eso choca con el estado actual.",
      429: "Demasiados intentos. Espera un poco.",
      other: "No se pudo hacer.",
    },
  },
});
