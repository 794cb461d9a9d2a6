import type { Facts, Message } from "#protocol";
import { factOf } from "../facts.ts";
import type { IdentifyNode } from "../flow/flow.ts";
import { tasksByField } from "../flow/steps.ts";
import type { Wording } from "../flow/wording.ts";
import type { Identification } from "../identify/identify.ts";

/** The most telling signs are named. `because` has them all. */
const MOST_NAMED = 6;

/** Tells what a table identified, and by which signs. */
export function identifiedNotice(wording: Wording, node: IdentifyNode, found: Identification, values: Facts): Message {
  const { flow } = wording;
  const because = found.because.flatMap((name) => {
    const [field, answer] = [flow.fields.get(name), factOf(values, name)];
    if (!field || answer === undefined || field.sensitive || tasksByField(flow).has(name)) return [];
    return { field: name, label: wording.plain(field.label), text: wording.answer(field, answer) };
  });
  const value = wording.fact(node.identifies, { [node.identifies]: found.value });
  const signs = because.slice(0, MOST_NAMED).map(({ label, text }) => `• ${label}: ${text}`);
  const about = { code: "identified", field: node.identifies, node: node.id, because };
  return wording.notice(
    signs.length > 0 ? "identified" : "identified_briefly",
    { value, signs: signs.join("\n") },
    about,
  );
}
