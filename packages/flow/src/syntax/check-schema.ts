import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Ajv, type ErrorObject, type ValidateFunction } from "ajv";
import { quote, type Report } from "../report.ts";
import { get, type Item, isBlank, keyPlace, numberOf } from "./item.ts";
import { SPLIT_BY_COMMA } from "./yaml-items.ts";

export type SchemaName = "flows" | "products" | "faq" | "tenant" | "tests";

const ajv = new Ajv({ allErrors: true, verbose: true, ownProperties: true, strict: false, validateSchema: false });
const validators = new Map<SchemaName, ValidateFunction>();

function validatorOf(name: SchemaName): ValidateFunction {
  let validate = validators.get(name);
  if (!validate) {
    const root = dirname(createRequire(import.meta.url).resolve("#package"));
    validate = ajv.compile(JSON.parse(readFileSync(join(root, "schema", `${name}.schema.json`), "utf8")));
    validators.set(name, validate);
  }
  return validate;
}

/** Reports, in plain words, where a file departs from the JSON Schema that editors also use. */
export function checkSchema(name: SchemaName, root: Item, report: Report): void {
  const validate = validatorOf(name);
  if (validate(dataOf(root))) return;
  const errors = validate.errors ?? [];
  const explained = new Set<string>();

  // A misspelt key also looks like a missing one, and is one mistake.
  for (const error of errors.filter(({ keyword }) => keyword === "additionalProperties")) {
    const key: string = error.params.additionalProperty;
    const item = get(follow(root, error).item, key) ?? root;
    const keys = Object.keys(error.parentSchema?.properties ?? {});
    const suggestion = report.suggest(key, keys);
    explained.add(`${error.instancePath} ${suggestion}`);
    const hint = suggestion ?? (item.keyOnly ? SPLIT_BY_COMMA : report.offer(key, keys));
    report.add("schema", keyPlace(item), `${quote(key)} is not a key that can go here.`, hint);
  }

  for (const error of errors) {
    const { item, subject } = follow(root, error);
    if (error.keyword === "additionalProperties" || error.keyword === "propertyNames") continue;
    if (error.keyword === "required") {
      const key = quote(error.params.missingProperty);
      if (explained.has(`${error.instancePath} Did you mean ${key}?`)) continue;
      report.add("schema", keyPlace(item), `${subject} needs ${key}.`);
    } else if (error.propertyName !== undefined) {
      const at = keyPlace(get(item, error.propertyName) ?? item);
      report.add("schema", at, `${quote(error.propertyName)} is not ${error.parentSchema?.title}.`);
    } else if (isBlank(item)) {
      report.add(
        "schema",
        keyPlace(item),
        `${subject} has no value.`,
        "Give it one or remove it. A value with # needs quotes.",
      );
    } else if (error.keyword === "enum") {
      const hint = report.offer(item.text ?? "", [...new Set<string>(error.params.allowedValues.map(String))]);
      report.add("schema", item.at, `${subject} cannot be ${item.text ? quote(item.text) : "this"}.`, hint);
    } else report.add("schema", item.at, `${subject} ${demand(error)}.`);
  }
}

/** The item as an editor's YAML parser would see it. */
function dataOf(item: Item): unknown {
  if (item.list) return item.list.map(dataOf);
  if (item.map) return Object.fromEntries([...item.map].map(([key, value]) => [key, dataOf(value)]));
  if (!item.bare) return item.text;
  if (isBlank(item)) return null;
  return /^(true|false)$/i.test(item.text ?? "") ? item.text?.length === 4 : (numberOf(item) ?? item.text);
}

function follow(root: Item, { instancePath }: ErrorObject): { item: Item; subject: string } {
  let item = root;
  let subject = "This file";
  for (const part of instancePath.split("/").slice(1)) {
    const key = part.replaceAll("~1", "/").replaceAll("~0", "~");
    subject = item.list ? "This entry" : quote(key);
    item = item.list?.[Number(key)] ?? get(item, key) ?? item;
  }
  return { item, subject };
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: "a text",
  number: "a number, written like 1500 or 2.5",
  integer: "a whole number, written like 1500",
  array: 'a list, with "- " before each entry',
  object: 'a block of "key: value" lines',
};

function demand({ keyword, params, parentSchema, message }: ErrorObject): string {
  if (keyword === "minimum") return `must be ${params.limit} or more`;
  if (keyword === "maximum") return `must be ${params.limit} or less`;
  if (keyword === "minItems" || keyword === "minProperties") return "cannot be empty";
  if (keyword === "pattern") return `must be ${parentSchema?.title}`;
  if (keyword !== "type") return message ?? "is not valid";
  const [type = ""] = [params.type].flat();
  return `must be ${type === "boolean" ? "true or false" : TYPE_NAMES[type]}`;
}
