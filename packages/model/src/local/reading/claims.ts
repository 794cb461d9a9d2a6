import { type Field, factOf, type Scalar, UNSURE, valuesOf } from "#engine";
import { chance, logOdds } from "../odds.ts";
import { mostlyShared } from "../spans.ts";
import type { Chance } from "./gist.ts";
import type { Scene } from "./scene.ts";

/** What a head makes of one value of its field. */
export interface Claim extends Chance {
  readonly value: Scalar;
  /** Its probability once the field's other values, and the rest of the message, have had their say. */
  readonly net: number;
}

export interface FieldClaims {
  readonly field: Field;
  /** The likeliest first. */
  readonly claims: readonly Claim[];
  /** From this, the head needs no second opinion. */
  readonly sure: number;
  /** For the asked field, the probability that the message is about something else. */
  readonly elsewhere: number;
  /** The message is mainly the answer to another field's question. */
  readonly isAside: boolean;
}

/** What is left of "it does not say" under the field's own question, unless something else accounts for the message. */
const UNANSWERED = 0.25;
/** The familiarity under which a message is unlike every example, and the one from which it is plainly like some. */
const FAMILIAR = { from: 0.25, to: 0.42 };
const NEGLIGIBLE = 0.05;

/** Every head's claims on the message. */
export function claimsOn({ request, offered, heads, gist }: Scene): FieldClaims[] {
  const all = offered.fields.flatMap((field) => {
    const isAsked = request.asked?.field === field.name;
    const head = heads.fields.get(field.name)?.[isAsked ? "answered" : "volunteered"];
    if (!head) return [];
    const chances = [...valuesOf(field), ...(isAsked ? [UNSURE] : [])].map((value) => {
      const own = gist.chance(head, value);
      // An answer tends to take the whole message, and a fact that nobody asked for only a part.
      return { ...own, value, p: isAsked ? chance((logOdds(own.p) + logOdds(own.whole)) / 2) : own.p };
    });
    return [{ field, isAsked, head, chances: chances.sort((a, b) => b.p - a.p) }];
  });
  const leading = all.flatMap(({ field, isAsked, chances: [best] }) => (best ? [{ ...best, field, isAsked }] : []));
  const answer = leading.find(({ isAsked }) => isAsked);
  // "Ok, thanks" sounds much like a yes. An answer may well come with a question, but not as a pleasantry.
  const meant = 1 - gist.chance(heads.purpose, "smalltalk", "explain", "off_topic", "handoff").whole ** 2;
  const elsewhere = Math.max(
    1 - gist.chance(heads.purpose, "statement", "yes", "no", "none", "unsure").whole,
    ...leading.map(({ isAsked, p }) => (isAsked ? 0 : p ** 2)),
  );

  return all.map(({ field, isAsked, head, chances }) => {
    // A correction names the old value too, so that one is no rival. Nor is another item of a list.
    const held = isAsked ? undefined : factOf(request.facts, field.name);
    const claims = chances.map((claim): Claim => {
      if (claim.p < NEGLIGIBLE) return { ...claim, net: claim.p };
      if (isAsked && gist.is(head, claim.value, 1)) return { ...claim, net: 1 };
      const rivals = chances.filter((it) => it !== claim && it.value !== held && field.type !== "list");
      const stated = rivals.reduce((sum, { p }) => sum + p, claim.p);
      const unstated = Math.max(0, 1 - stated) * (isAsked ? UNANSWERED + (1 - UNANSWERED) * elsewhere : 1);
      // The same few words seldom give two facts. They belong to the answer, or else to the likelier one.
      const owners = leading.filter((it) => it.field !== field && (it === answer || it.p > claim.p));
      const echo = isAsked ? 0 : Math.max(0, ...owners.map(({ span, p }) => (mostlyShared(span, claim.span) ? p : 0)));
      const familiar = (gist.familiarity(head, claim.value) - FAMILIAR.from) / (FAMILIAR.to - FAMILIAR.from);
      return {
        ...claim,
        net:
          (claim.p / (stated + unstated)) ** (1 + 2 * echo) *
          Math.max(0, Math.min(1, familiar)) *
          (isAsked ? meant : 1),
      };
    });
    return {
      field,
      sure: head.sure,
      claims,
      elsewhere: isAsked ? elsewhere : 0,
      isAside: !isAsked && (answer?.p ?? 0) >= 0.5,
    };
  });
}
