import { patchAttributes } from "./attributes.ts";
import { enter, type Pass, type Ref } from "./hooks.ts";
import { type Child, Fragment, h, type Props, type Tag } from "./jsx.ts";

/** A tag as it stands in the page. */
interface Drawn {
  readonly type: Tag["type"];
  readonly slots: Ref<unknown>[];
  props: Props;
  children: Drawn[];
  node?: Node;
}

const TEXT = "#text";

/**
 * Keeps `root` showing what `view` describes, and returns the function that asks for a redraw. Every redraw walks the
 * whole tree, which is small. No HTML is ever parsed, so a text can only become text.
 */
export function mount(root: Node, view: () => Child): () => void {
  let drawn: Drawn | undefined;
  let queued = false;
  function redraw() {
    if (queued) return;
    queued = true;
    queueMicrotask(() => {
      queued = false;
      const pass: Pass = { redraw, effects: [] };
      drawn = patch(view(), drawn, pass);
      place(root, [drawn]);
      for (const effect of pass.effects) effect();
    });
  }
  return redraw;
}

function tagOf(child: Child): Tag {
  if (typeof child === "string" || typeof child === "number") return h(TEXT, { text: `${child}` });
  if (Array.isArray(child)) return h(Fragment, null, ...child);
  // Nothing still takes a position, so that its siblings keep theirs.
  return child && child !== true ? (child as Tag) : h(Fragment, null);
}

function patch(child: Child, old: Drawn | undefined, pass: Pass): Drawn {
  const { type, props } = tagOf(child);
  const drawn: Drawn =
    old?.type === type && old.props.key === props.key ? old : { type, slots: [], props: {}, children: [] };
  const before = drawn.props;
  drawn.props = props;
  enter(pass, drawn.slots);
  const children: Child[] = typeof type === "string" ? props.children : [type(props)].flat();
  drawn.children = children.map((each, index) => patch(each, drawn.children[index], pass));

  if (type === TEXT) {
    drawn.node ??= new Text();
    if (before.text !== props.text) drawn.node.nodeValue = props.text;
  } else if (typeof type === "string") {
    const space = type === "svg" || type === "path" ? "2000/svg" : "1999/xhtml";
    drawn.node ??= document.createElementNS(`http://www.w3.org/${space}`, type);
    patchAttributes(drawn.node as Element, before, props, () => drawn.props);
    place(drawn.node, drawn.children);
  }
  return drawn;
}

const nodesOf = ({ node, children }: Drawn): Node[] => (node ? [node] : children.flatMap(nodesOf));

/** A node that stays is never moved, so it keeps its focus and scroll position, and is not announced again. */
function place(parent: Node, children: readonly Drawn[]): void {
  const nodes = new Set(children.flatMap(nodesOf));
  for (const node of [...parent.childNodes]) if (!nodes.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}
