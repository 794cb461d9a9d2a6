/** The editor's views, by what staff come to do. A group of one view has that view's name. */
const VIEW_GROUPS = {
  launch: ["launch"],
  conversation: ["flow", "fields", "signs", "languages", "yaml"],
  goods: ["catalogue", "products", "safety"],
  understanding: ["faq", "learning"],
  history: ["history"],
} as const;

export type Group = keyof typeof VIEW_GROUPS;
export type View = (typeof VIEW_GROUPS)[Group][number];

export const GROUPS = Object.keys(VIEW_GROUPS) as Group[];
export const viewsOf = (group: Group): readonly View[] => VIEW_GROUPS[group];
export const VIEWS = GROUPS.flatMap(viewsOf);
export const groupOf = (view: View) => GROUPS.find((group) => viewsOf(group).includes(view)) ?? "conversation";
