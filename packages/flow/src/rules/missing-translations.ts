import { type Flow, translation } from "#engine";
import { placeOf, type Scope } from "../compile/scope.ts";

export function missingTranslations({ languages }: Flow, scope: Scope): void {
  for (const text of scope.shownTexts) {
    const missing = languages.filter((language) => translation(text, language) === undefined);
    if (missing.length === 0) continue;
    const hint = `Those customers will read it in ${Object.keys(text)[0]}.`;
    scope.report.add("missing-translation", placeOf(scope, text), `This text is not in ${missing.join(", ")}.`, hint);
  }
}
