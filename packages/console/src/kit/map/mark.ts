const SVG = "http://www.w3.org/2000/svg";

export interface Marks {
  /** Nodes in the order walked. The rest of the map fades. */
  path?: readonly string[];
  /** A number on each of these nodes. */
  counts?: Readonly<Record<string, number>>;
  /** A node to outline and bring into view. */
  selected?: string;
}

export const nodesOf = (sheet: Element) => [...sheet.querySelectorAll<SVGGElement>("[data-node]")];

/** Sets the attributes that the style sheet colours. */
export function mark(sheet: Element, { path = [], counts = {}, selected }: Marks, clickable: boolean): void {
  sheet.toggleAttribute("data-has-path", path.length > 0);
  const edges = [...sheet.querySelectorAll<SVGGElement>("[data-to]")];
  const walked = edges.filter(({ dataset }) => {
    const at = path.indexOf(dataset.to ?? "");
    return at === 0 ? "start" in dataset : at > 0 && dataset.from === path[at - 1];
  });
  for (const edge of edges) {
    edge.toggleAttribute("data-on-path", walked.includes(edge));
    // A path names nodes, so of several edges between two of them it cannot say which was taken.
    edge.toggleAttribute("data-one-of", walked.filter(({ dataset }) => dataset.to === edge.dataset.to).length > 1);
  }
  const countOf = new Map(Object.entries(counts));
  const most = Math.max(1, ...countOf.values());
  for (const node of nodesOf(sheet)) {
    const id = node.dataset.node ?? "";
    node.toggleAttribute("data-on-path", path.includes(id));
    node.toggleAttribute("data-selected", id === (selected ?? path.at(-1)));
    if (clickable) {
      node.setAttribute("role", "button");
      node.setAttribute("tabindex", "0");
    }
    node.querySelector("[data-count]")?.remove();
    const count = countOf.get(id);
    if (count) node.append(bubble(node, count, count / most));
  }
}

function bubble(node: Element, count: number, share: number): Element {
  const side = (name: string) => Number(node.querySelector("rect")?.getAttribute(name));
  const radius = 14 + 4 * String(count).length + 20 * Math.sqrt(share);
  const group = shape("g", { "data-count": count, transform: `translate(${side("x") + side("width")} ${side("y")})` });
  const text = shape("text", { "font-size": radius * 0.85, dy: "0.35em" });
  text.textContent = String(count);
  group.append(shape("circle", { r: radius }), text);
  return group;
}

function shape(name: string, attributes: Record<string, string | number>): Element {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}
