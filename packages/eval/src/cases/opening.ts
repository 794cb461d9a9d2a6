import { type AskNode, localize, questionsByField, takesUnsure, type Version, walk, withAnswers } from "#engine";
import { Rehearsal } from "#harness";
import type { EvalCase } from "./read-cases.ts";

export type Opening = ReturnType<typeof openingOf>;

/** Where the conversation stands when a case's message comes, and whether its question refuses "I don't know". */
export function openingOf(tenant: string, version: Version, evalCase: EvalCase) {
  const { flow } = version;
  const { facts, language = flow.languages[0] } = evalCase;
  const { snapshot, question } = new Rehearsal(tenant, version).startAt(language, facts);
  const name = evalCase.asked ?? question?.field;
  const field = name === undefined ? undefined : flow.fields.get(name);
  if (!field) return { snapshot, question: null, refusesUnsure: false };

  const { path, values: view } = walk(flow, facts);
  const askers = questionsByField(flow).get(field.name) ?? [];
  const node = askers.find(({ id }) => id === path.at(-1)) ?? askers.find(({ id }) => path.includes(id)) ?? askers[0];
  // The engine words the question, placeholders and all, for a flow that begins with it. A table might ask another first.
  const questionAt = (asker: AskNode) => {
    const nodes = new Map(flow.nodes).set(asker.id, asker);
    const rehearsal = new Rehearsal(tenant, { ...version, flow: { ...flow, nodes, start: asker.id, guards: [] } });
    return rehearsal.startAt(language, withAnswers(view, { [field.name]: null })).question;
  };
  const shown = question?.field === field.name ? question : node && questionAt(node);
  const text = shown?.text ?? localize(field.question ?? field.label, language);
  const refusesUnsure = node !== undefined && !takesUnsure(node, view);
  return { snapshot, question: { field: field.name, text, suggested: null }, refusesUnsure };
}
