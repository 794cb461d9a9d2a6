export { diagramOf } from "./diagram.ts";
export { toMermaid } from "./mermaid.ts";
export { staffMap } from "./staff-map.ts";
export { TooLarge } from "./svg/check-size.ts";
export { toSvg } from "./svg/svg.ts";
export { MapWording } from "./wording.ts";
