import { match } from "@formatjs/intl-localematcher";

const tagOf = (written: string) => written.replaceAll("_", "-").toLowerCase();
const baseOf = (tag: string) => tagOf(tag).split("-")[0];

/** The offered language that best serves a speaker of `wanted`: the nearest form of the same one, by BCP 47. */
export function matchLanguage(offered: readonly string[], wanted: string): string | undefined {
  if (offered.includes(wanted)) return wanted;
  const forms = offered.filter((tag) => baseOf(tag) === baseOf(wanted));
  const [first] = forms;
  if (forms.length < 2) return first;
  const same = (tag: string) => forms.find((form) => tagOf(form) === tagOf(tag));
  try {
    return same(wanted) ?? same(match([tagOf(wanted)], forms.map(tagOf), tagOf(first ?? ""))) ?? first;
  } catch {
    // A flow or a browser may write a tag that is no BCP 47.
    return first;
  }
}
