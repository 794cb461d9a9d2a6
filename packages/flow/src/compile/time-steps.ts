import { parseDuration, secondsIn } from "#edit";
import { type FlowNode, isHandoff, REMINDER_ADDRESS, waitedField } from "#engine";
import { TIME_UNITS } from "#text";
import { LIMITS } from "../limits.ts";
import { get, type Item, keyPlace } from "../syntax/item.ts";
import { type CompileStep, declare, type Scope } from "./scope.ts";
import { template } from "./texts.ts";

const { day, second } = TIME_UNITS;

/** In milliseconds. */
export function readDuration({ report }: Pick<Scope, "report">, { text = "", at }: Item): number | undefined {
  const written = parseDuration(text);
  const duration = written ? secondsIn(written) * second : 0;
  if (duration > 0 && duration <= LIMITS.days * day) return duration;
  return report.add("schema/not-a-duration", at, { text, limit: LIMITS.days });
}

export const wait: CompileStep = (scope, step, node, base) => {
  if (!get(node, "edges") && !get(node, "next"))
    scope.report.add("schema/wait-at-end", keyPlace(node), { id: base.id });
  declare(scope, waitedField(base.id), keyPlace(node));
  declare(scope, REMINDER_ADDRESS, keyPlace(node));
  const duration = readDuration(scope, step) ?? day;
  return { ...base, kind: "wait", duration, text: template(scope, get(node, "text")) };
};

export function compileFeedbackAfter(scope: Scope, node: FlowNode, item: Item): Pick<FlowNode, "feedbackAfter"> {
  const written = get(item, "feedback_after");
  if (!written) return {};
  if (node.edges.length > 0 || isHandoff(node) || get(item, "result"))
    scope.report.add("schema/nothing-to-ask-later", keyPlace(written), { id: node.id });
  declare(scope, REMINDER_ADDRESS, keyPlace(written));
  return { feedbackAfter: readDuration(scope, written) };
}
