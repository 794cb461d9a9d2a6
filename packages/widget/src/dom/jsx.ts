// biome-ignore lint/suspicious/noExplicitAny: JSX checks each tag's own props, and the renderer takes them all
export type Props = Record<string, any>;
export type Child = Tag | string | number | boolean | null | undefined | readonly Child[];

/** What a JSX tag describes. */
export interface Tag {
  readonly type: string | ((props: Props) => Child);
  readonly props: Props;
}

export const h = (type: Tag["type"], props: Props | null, ...children: Child[]): Tag => ({
  type,
  props: { ...props, children },
});

export const Fragment = ({ children }: Props): Child => children;

type Handlers<Target> = {
  [Name in "Click" | "Input" | "Change" | "Submit" | "Error" | "Focus" | "KeyDown" as `on${Name}`]?: (
    event: HTMLElementEventMap[Lowercase<Name>] & { currentTarget: Target },
  ) => unknown;
};

declare global {
  namespace JSX {
    type Element = Tag;
    type ElementType = string | ((props: never) => Child);
    type IntrinsicElements = {
      [Name in keyof HTMLElementTagNameMap]: Handlers<HTMLElementTagNameMap[Name]> & Record<string, unknown>;
    } & Record<"svg" | "path", Record<string, unknown>>;
    interface IntrinsicAttributes {
      /** Children are matched by position. One whose key has changed is made afresh. */
      key?: unknown;
    }
    interface ElementChildrenAttribute {
      children: unknown;
    }
  }
}
