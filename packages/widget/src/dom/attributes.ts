import type { Props } from "./jsx.ts";

/** Brings an element from one set of props to the next. `latest` gives its listeners their present handlers. */
export function patchAttributes(element: Element & Props, before: Props, after: Props, latest: () => Props): void {
  for (const name in { ...before, ...after }) {
    const value = after[name];
    if (name === "children" || name === "key") continue;
    if (name === "ref") value.current = element;
    else if (name === "value" || name === "checked") {
      // Setting it to what it already holds would move the caret, and end a composition.
      if (element[name] !== value) element[name] = value;
    } else if (name.startsWith("on")) {
      if (!(name in before)) element.addEventListener(name.slice(2).toLowerCase(), (event) => latest()[name]?.(event));
    } else if (value !== before[name]) {
      if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  }
}
