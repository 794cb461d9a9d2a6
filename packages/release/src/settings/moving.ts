import { type Data, getIn, setIn } from "#edit";
import { dataOfSettings, errorsInSettings, textOfSettings } from "#flow";
import { addressesIn, STORED, secretPlacesIn, storedSecretsIn, withPublicOnly } from "./keys.ts";
import { FEED_MINUTES, LEAST_FEED_MINUTES, OPERATOR_KEYS } from "./owner-limits.ts";
import type { Stored } from "./stored-settings.ts";

/** With none of the operator's keys, and no address trusted. A variable becomes a secret that is still to be typed. */
function withOwnersRights(text: string): string {
  let data: Data = dataOfSettings(text);
  // A shop that sends its customers' words to no model must not begin to by moving.
  const dropped = OPERATOR_KEYS.filter((key) => key !== "model" || getIn(data, [key]) !== "none");
  for (const key of dropped) data = setIn(data, [key], undefined);
  for (const { stored, variable } of secretPlacesIn(data))
    if (getIn(data, variable)) data = setIn(setIn(data, stored, STORED), variable, undefined);
  if (Number(getIn(data, FEED_MINUTES)) < LEAST_FEED_MINUTES)
    data = setIn(data, FEED_MINUTES, String(LEAST_FEED_MINUTES));
  // Written afresh, since the comments are the operator's too.
  return textOfSettings(
    "",
    withPublicOnly(
      data,
      addressesIn(data).map(({ address }) => address),
    ),
  );
}

/** What may leave with a tenant. An owner can read an export, so it holds no secret. */
export const settingsForExport = ({ text }: Stored): Stored => ({ text: withOwnersRights(text) });

/**
 * An export's settings, which its holder may have edited, as an owner could have given them. `toType` are the keys of
 * the secrets that must be typed again. Undefined if they have errors.
 */
export function settingsFromExport({ text: given }: Pick<Stored, "text">) {
  if (errorsInSettings(given).length > 0) return undefined;
  const text = withOwnersRights(given);
  const stored: Stored = { text, disk_text: "" };
  return { stored, toType: storedSecretsIn(dataOfSettings(text)).map(({ key }) => key) };
}
