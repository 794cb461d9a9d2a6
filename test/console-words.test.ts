import { readdirSync, readFileSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { words } from "#findings";
import { useHealthStrings as healthStrings } from "../packages/console/src/health/strings.ts";
import { useInboxStrings as inboxStrings } from "../packages/console/src/inbox/strings.ts";
import { ApiError } from "../packages/console/src/kit/api.ts";
import { PROBLEMS_IN_SPANISH } from "../packages/console/src/kit/problems-in-spanish.ts";
import { useKitStrings as kitStrings } from "../packages/console/src/kit/strings.ts";
import { useErrorText as errorText } from "../packages/console/src/kit/use-error-text.ts";
import { useFaultText as faultText } from "../packages/console/src/settings/use-fault-text.ts";

vi.mock("../packages/console/src/kit/language.ts", () => ({
  useLanguage: () => "es",
  defineStrings: (strings) => () => strings.es,
}));
// The rest of the kit needs a browser.
vi.mock("../packages/console/src/kit/index.ts", async () => ({
  ...(await import("../packages/console/src/kit/language.ts")),
  ...(await import("../packages/console/src/kit/finding-text.ts")),
}));

const read = (path: string) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
const sourceOf = (...folders: string[]) =>
  folders
    .flatMap((folder) =>
      readdirSync(new URL(`../${folder}`, import.meta.url), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .filter((path) => /(?<!\.test)\.ts$/.test(path))
    .map(read)
    .join("\n");

/** The first group of each match. A pattern that finds nothing is out of date. */
function found(text: string, pattern: RegExp): string[] {
  const names = [...text.matchAll(pattern)].map(([, name]) => name);
  expect(names, String(pattern)).not.toEqual([]);
  return names;
}
const keysOf = (path: string, name: string) =>
  found(found(read(path), new RegExp(`const ${name}\\b[^\\n]*= \\{(.*?)\\n\\}`, "gs"))[0], /^ {2}(\w+):/gm);
const membersOf = (path: string, name: string) =>
  found(found(read(path), new RegExp(`(?:type|const) ${name} =(.*?);`, "gs"))[0], /"(\w+)"/g);
const lacking = (codes: string[], dictionary: object) =>
  [...new Set(codes)].filter((code) => !Object.hasOwn(dictionary, code));

/** Only the chat API or `senda pull` answers these. */
const NEVER_TO_STAFF = [
  "local_edits",
  "photo_not_wanted",
  "voice_too_large",
  "voice_too_long",
  "not_audio",
  "voice_silent",
];

it("has Spanish words for every problem that the admin API can answer", () => {
  const codes = [
    ...found(
      sourceOf("services/admin/src", "packages/http/src", "packages/cli/src"),
      /HttpProblem\(\s*\d+,\s*"(\w+)"/g,
    ),
    ...found(sourceOf("packages/http/src"), /unavailable\("(\w+)"/g),
    ...found(sourceOf("packages/release/src"), /\brefused\(\s*"(\w+)"/g),
    ...keysOf("packages/release/src/publish.ts", "REFUSALS"),
    ...keysOf("packages/conversation/src/admission/refusal.ts", "STATUS"),
    ...membersOf("packages/drafter/src/errors.ts", "Code"),
    ...membersOf("packages/protocol/src/leaving.ts", "ImportFault"),
  ].filter((code) => !NEVER_TO_STAFF.includes(code));
  expect(lacking(codes, { ...kitStrings().errors, ...PROBLEMS_IN_SPANISH })).toEqual([]);
});

it("gives a Spanish reader the server's detail only if it is in Spanish", () => {
  const textOf = (body) => errorText()(new ApiError(422, { detail: "DETAIL", ...body }));
  expect(textOf({ code: "invalid_answer" })).toBe(PROBLEMS_IN_SPANISH.invalid_answer);
  expect(textOf({ code: "of_a_later_release" })).toBe(kitStrings().statuses.other);
  expect(textOf({ code: "invalid_answer", language: "es-AR" })).toContain("DETAIL");
});

it("has Spanish words for every stock reason for a hand-off", () => {
  const reasons = keysOf("packages/conversation/src/inbox/reason-in-words.ts", "REASONS");
  const { reasons: known, flags } = inboxStrings();
  expect(lacking(reasons, { ...known, ...flags })).toEqual([]);
});

it("has Spanish words for every trouble of the model and of the files", () => {
  const { model, files } = healthStrings();
  const ofModel = [
    ...["SETUP", "TRANSIENT"].flatMap((name) => membersOf("packages/model/src/error-kind.ts", name)),
    ...keysOf("packages/cli/src/tenants/model-trouble.ts", "OF_A_READING"),
  ];
  expect(lacking(ofModel, model)).toEqual([]);
  // Staff are not warned that the console has a newer edit.
  expect(lacking(keysOf("packages/cli/src/tenants/load-files.ts", "WHY"), files)).toEqual(["kept_browser_edit"]);
});

it.each([
  [
    "retention_days",
    words("schema/demand", {
      subject: words("part/key", { key: "retention_days" }),
      demand: words("part/at-least", { limit: 1 }),
    }),
  ],
  ["catalogue.shop_url", words("schema/not-an-address", { key: "shop_url" })],
  ["catalogue.cart_url", words("schema/cart-no-product")],
  ["endpoints.pedidos.url", words("schema/not-an-address", { key: "url" })],
])("names the refused setting %s by its box", (key, finding) => {
  expect(faultText()({ key, finding })).toMatch(/^[^_.]+: [^_]*«[A-Z][^_]+$/);
});
