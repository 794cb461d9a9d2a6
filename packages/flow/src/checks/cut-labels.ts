import { CHANNELS, labelsFit, truncate } from "#channel";
import { type ChoiceField, collectedFields, comparable, type Flow, localize, questionsByField } from "#engine";
import type { ChannelName } from "#protocol";
import { oneLine } from "#text";
import { placeOf, type Scope } from "../compile/scope.ts";

/** The options of a question that a channel cannot show as they are written. */
export function cutLabels(flow: Flow, scope: Scope, channel: ChannelName): void {
  for (const name of new Set([...questionsByField(flow).keys(), ...collectedFields(flow)])) {
    const field = flow.fields.get(name);
    if (field && "values" in field) for (const language of flow.languages) checkField(scope, channel, field, language);
  }
}

function checkField(scope: Scope, name: ChannelName, field: ChoiceField, language: string) {
  const { title: channel, format } = CHANNELS[name];
  // More than a list holds are written out whole.
  if (field.values.size > format.rows) return;
  const titles = new Map<string, string>();
  for (const { label } of field.values.values()) {
    const text = oneLine(localize(label, language));
    const title = truncate(text, format.rowTitle);
    const first = titles.get(comparable(title));
    const at = scope.places.get(label) ?? placeOf(scope, field);
    titles.set(comparable(title), first ?? text);
    if (title === text) continue;
    if (!labelsFit([text], format))
      scope.report.add("cut-label/too-long", at, { channel, text, limit: format.rowDescription });
    else if (first)
      scope.report.add("cut-label/alike", at, { channel, first, text, title, limit: format.rowTitle - 1 });
    else scope.report.add("cut-label/cut", at, { channel, text, title, limit: format.rowTitle });
  }
}
