import { remember } from "../flow/cache.ts";

/**
 * A set of fact combinations, as a reduced decision diagram. Equal sets are the same object, and a set's size follows
 * its structure and not the number of its members, which is why no proof has to list paths.
 */
export interface Diagram {
  readonly id: number;
  /** Higher variables are decided first. -1 on the two constants. */
  readonly variable: number;
  /** What is left for each value of the variable. */
  readonly children: readonly Diagram[];
  /** The earliest time after which one of its variables is no longer read. */
  readonly expiry: number;
}

export const NONE: Diagram = { id: 0, variable: -1, children: [], expiry: Infinity };
export const ALL: Diagram = { id: 1, variable: -1, children: [], expiry: Infinity };

export interface Variable {
  readonly size: number;
  readonly expiry: number;
}

/** The value chosen for each variable that matters. */
export type Choices = Map<number, number>;

export class TooComplex extends Error {}

const BUDGET = 4_000_000;
const MAX_DEPTH = 1_500;

export class Diagrams {
  readonly #variables: readonly Variable[];
  readonly #unique = new Map<string, Diagram>();
  readonly #and = new Map<number, Diagram>();
  readonly #or = new Map<number, Diagram>();
  readonly #not = new Map<Diagram, Diagram>([
    [NONE, ALL],
    [ALL, NONE],
  ]);
  #left: number;

  /** `allowance` is added to the budget. */
  constructor(variables: readonly Variable[], allowance = 0) {
    this.#left = BUDGET + allowance;
    this.#variables = variables;
  }

  where(variable: number, accepts: (value: number) => boolean): Diagram {
    const length = this.#variables[variable]?.size ?? 0;
    return this.#node(
      variable,
      Array.from({ length }, (_, value) => (accepts(value) ? ALL : NONE)),
    );
  }

  and(a: Diagram, b: Diagram): Diagram {
    return this.#combine(a, b, NONE, this.#and, 0);
  }

  or(a: Diagram, b: Diagram): Diagram {
    return this.#combine(a, b, ALL, this.#or, 0);
  }

  not(set: Diagram, depth = 0): Diagram {
    return remember(this.#not, set, () =>
      this.#node(
        set.variable,
        this.#each(set, depth, (child) => this.not(child, depth + 1)),
      ),
    );
  }

  /** Frees every variable that nothing reads from `time` on. */
  expire(set: Diagram, time: number): Diagram {
    const expired = (variable: number) => (this.#variables[variable]?.expiry ?? 0) < time;
    return this.#free(set, expired, ({ expiry }) => expiry >= time, new Map(), 0);
  }

  /** Lets these variables have any value. */
  free(set: Diagram, variables: readonly number[]): Diagram {
    const lowest = variables.reduce((least, each) => Math.min(least, each), Infinity);
    const freed = new Set(variables);
    return this.#free(
      set,
      (each) => freed.has(each),
      (part) => part.variable < lowest,
      new Map(),
      0,
    );
  }

  /** Frees one variable and gives it a value. */
  assign(set: Diagram, variable: number, value: number): Diagram {
    return this.and(
      this.free(set, [variable]),
      this.where(variable, (each) => each === value),
    );
  }

  /** The values that a variable has in some member of `set`. */
  valuesIn(set: Diagram, variable: number): number[] {
    const all = Array.from({ length: this.#variables[variable]?.size ?? 0 }, (_, value) => value);
    const parts = new Set([set]);
    for (const part of parts) if (part.variable > variable) for (const child of part.children) parts.add(child);
    const deciding = [...parts].filter((part) => part !== NONE && part.variable <= variable);
    return all.filter((value) => deciding.some((part) => part.variable < variable || part.children[value] !== NONE));
  }

  /**
   * Adds to `choices` until they lie in `set`. False, and nothing added, when they cannot. It prefers the lowest values,
   * and others with each other `attempt`.
   */
  choose(set: Diagram, choices: Choices, attempt = 0): boolean {
    const failed = new Set([NONE]);
    const stack = [{ set, tried: 0, value: 0 }];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      if (top.set === ALL) {
        for (const each of stack.slice(0, -1)) choices.set(each.set.variable, each.value);
        return true;
      }
      const { variable, children } = top.set;
      const chosen = choices.get(variable);
      const first = Math.imul(attempt * (attempt + variable), 0x9e3779b1) >>> 16;
      top.value = chosen ?? (first + top.tried) % children.length;
      const child = top.tried++ < (chosen === undefined ? children.length : 1) && children[top.value];
      if (!child) failed.add(stack.pop()?.set ?? NONE);
      else if (!failed.has(child)) stack.push({ set: child, tried: 0, value: 0 });
    }
    return false;
  }

  #combine(a: Diagram, b: Diagram, absorbing: Diagram, cache: Map<number, Diagram>, depth: number): Diagram {
    if (a === absorbing || b === absorbing) return absorbing;
    if (a === b || b.variable < 0) return a;
    if (a.variable < 0) return b;
    return remember(cache, Math.min(a.id, b.id) * 2 ** 26 + Math.max(a.id, b.id), () => {
      const [top, other] = a.variable >= b.variable ? [a, b] : [b, a];
      const under = (value: number) => (other.variable === top.variable && other.children[value]) || other;
      const children = this.#each(top, depth, (child, value) =>
        this.#combine(child, under(value), absorbing, cache, depth + 1),
      );
      return this.#node(top.variable, children);
    });
  }

  #free(
    set: Diagram,
    frees: (variable: number) => boolean,
    untouched: (part: Diagram) => boolean,
    cache: Map<Diagram, Diagram>,
    depth: number,
  ): Diagram {
    if (untouched(set)) return set;
    return remember(cache, set, () => {
      const children = this.#each(set, depth, (child) => this.#free(child, frees, untouched, cache, depth + 1));
      if (!frees(set.variable)) return this.#node(set.variable, children);
      return children.reduce((a, b) => this.#combine(a, b, ALL, this.#or, depth));
    });
  }

  #each(set: Diagram, depth: number, map: (child: Diagram, value: number) => Diagram): Diagram[] {
    this.#left -= set.children.length;
    if (this.#left < 0 || depth > MAX_DEPTH) throw new TooComplex();
    return set.children.map(map);
  }

  #node(variable: number, children: readonly Diagram[]): Diagram {
    const [first = NONE] = children;
    if (children.every((child) => child === first)) return first;
    return remember(this.#unique, `${variable}:${children.map(({ id }) => id).join()}`, () => {
      const expiry = children.reduce(
        (least, child) => Math.min(least, child.expiry),
        this.#variables[variable]?.expiry ?? 0,
      );
      return { id: this.#unique.size + 2, variable, children, expiry };
    });
  }
}
