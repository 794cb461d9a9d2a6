import {
  type Computed,
  type Condition,
  type Counterexample,
  comparisonsIn,
  compute,
  computedIn,
  type Flow,
  factOf,
  fieldsIn,
  fitAt,
  inputsOf,
  localize,
  type Operand,
  ownsField,
  type ProofFault,
  productsAt,
  rulesFor,
  walk,
  withUsed,
} from "#engine";
import { type Words, words } from "#findings";
import type { Facts, Value } from "#protocol";
import { lineOf, placeOf, type Scope } from "../compile/scope.ts";

type Fault = Extract<ProofFault, { counterexample: unknown }>;

const MOST_FACTS_NAMED = 6;

/** Words a fault with the answers that bring it about or, with none, as something that is not proved. */
export function reportFault(
  flow: Flow,
  scope: Scope,
  fault: Fault,
  counterexample: Counterexample | undefined,
): undefined {
  const { report } = scope;
  const { node } = fault;
  const at = placeOf(scope, node);
  if (!counterexample) return report.add("unproved/arithmetic", at, { node: node.id, doubt: doubtOf(scope, fault) });

  const { assumed } = counterexample;
  const { values } = assumed ?? walk(flow, counterexample.facts);
  const results = assumed && describe(Object.keys(assumed.results), [], assumed.results);
  function named(fields: readonly string[], computed: readonly Computed[], view: Facts = values) {
    const facts = describe(fields, computed, view);
    return results ? words("part/assumed", { facts, results }) : facts;
  }
  const tested = (conditions: readonly (Condition | undefined)[], view: Facts = counterexample.facts) =>
    named(conditions.flatMap(fieldsIn), conditions.flatMap(computedIn), view);
  const because = "rule" in fault && fault.rule.because ? `${localize(fault.rule.because, flow.languages[0])} ` : "";
  // Answers that do not lead to the fault would only mislead whoever plays them.
  const extras = [undefined, assumed ? undefined : counterexample] as const;

  switch (fault.kind) {
    case "dead-end": {
      const facts = tested(
        node.edges.map(({ when }) => when),
        values,
      );
      return report.add(ownsField(node) ? "dead-end/answer" : "dead-end/node", at, { node: node.id, facts }, ...extras);
    }
    case "no-safe-product": {
      const rules = [...new Set(productsAt(node).map((id) => rulesFor(flow, id)))].flat();
      return report.add(
        "no-product/safe",
        at,
        { node: node.id, facts: tested(rules.map((it) => it.onlyIf)) },
        ...extras,
      );
    }
    case "no-fitting-product": {
      const compared: Operand[] = comparisonsIn(fitAt(node)).map(({ right }) => right);
      const facts = named(compared.flatMap(inputsOf), computedIn(fitAt(node)));
      return report.add("no-product/fit", at, { node: node.id, facts }, ...extras);
    }
    case "unsafe-product": {
      const { product, rule } = fault;
      const params = { product, facts: tested([rule.onlyIf]), line: lineOf(scope, rule, node), because };
      return report.add("unsafe-product/node", at, params, ...extras);
    }
    case "together": {
      const { product, rival, rule, isSure } = fault;
      const params = {
        product,
        rival,
        line: lineOf(scope, rule, node),
        because: results ? words("part/assumed-before", { results, rest: because }) : because,
      };
      return isSure
        ? report.add("unsafe-product/together", at, params, ...extras)
        : report.add("unproved/together", at, params);
    }
    case "negative": {
      const { computed } = fault;
      const params = { name: computed.name, node: node.id, facts: named(computed.inputs, [computed]) };
      return report.add("formula/negative", at, params, ...extras);
    }
    case "no-input": {
      const { name, inputs } = fault.computed;
      const params = { name, facts: named(inputs, []), example: `{{ ${name} | … }}` };
      return report.add("missing-fallback/computed", at, params, ...extras);
    }
    default: {
      const first = firstUnknown(flow, fault.computed, values);
      const params = { name: first.name, node: node.id, facts: named(first.inputs, []) };
      return report.add(
        fault.kind === "no-row" ? "formula/no-row" : "formula/by-zero",
        scope.places.get(first) ?? at,
        params,
        ...extras,
      );
    }
  }
}

/** The value that makes this one unknown, though its own operands are known. */
function firstUnknown(flow: Flow, computed: Computed, values: Facts): Computed {
  const named = [...withUsed([computed])].filter(({ name }) => flow.computed?.has(name));
  return named.find((each) => compute(each, values) === undefined) ?? computed;
}

function doubtOf(scope: Scope, fault: Fault): Words {
  if ("rule" in fault)
    return words("part/doubt-rule", { product: fault.product, line: lineOf(scope, fault.rule, fault.node) });
  if (fault.kind === "negative") return words("part/doubt-negative", { name: fault.computed.name });
  if ("computed" in fault) return words("part/doubt-unknown");
  return words(fault.kind === "dead-end" ? "part/doubt-dead-end" : "part/doubt-no-product");
}

function describe(fields: readonly string[], computed: readonly Computed[], values: Facts): Words | string {
  const given = [...new Set(fields)].slice(0, MOST_FACTS_NAMED).map((name) => inWords(name, factOf(values, name)));
  const following = [...new Set(computed)]
    .slice(0, MOST_FACTS_NAMED)
    .map((each) => inWords(each.name, compute(each, values)));
  return [...given, ...following].reduce<Words | string>(
    (first, second) => (first ? words("part/and", { first, second }) : second),
    "",
  );
}

function inWords(field: string, value: Value | undefined): Words {
  if (value === undefined) return words("part/not-known", { field });
  return words("part/is", { field, value: typeof value === "object" ? `[${value.join(", ")}]` : String(value) });
}
