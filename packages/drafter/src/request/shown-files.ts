import { isSignTable, type Sources } from "#flow";

/** In characters, for all the tests, for the FAQs, and for each table. */
const MOST = 40_000;

export const fitsPrompt = (text: string) => text.length <= MOST;

/** The files beside the flow, each kind cut to its share of the prompt. `cut` names those that are not whole. */
export function shownFiles(sources: Sources) {
  const cut: string[] = [];
  function shown(isOfKind: (name: string) => boolean): string {
    let room = MOST;
    const texts = Object.entries(sources).flatMap(([name, text]) => {
      if (!isOfKind(name)) return [];
      const part = text.length <= room ? text : text.slice(0, text.lastIndexOf("\n", room) + 1);
      room -= part.length;
      if (part !== text) cut.push(name);
      return `--- # ${name}${part === text ? "" : " (only its start)"}\n${part}`;
    });
    return texts.join("\n");
  }
  const tables = Object.keys(sources).filter(isSignTable);
  return {
    tests: shown((name) => name.startsWith("tests/")),
    faq: shown((name) => name.startsWith("faq.")),
    tables: tables.map((table) => shown((name) => name === table)).join("\n"),
    cut,
  };
}
