import { TIME_UNITS } from "#text";

const { second, minute, hour, day } = TIME_UNITS;

/** A bare "m" is minutes. "1 month" is none of these, and is refused. */
const UNITS = {
  second: { letter: "s", length: second, words: /^(s|secs?|seconds?|segundos?)$/ },
  minute: { letter: "m", length: minute, words: /^(m|mins?|minutes?|minutos?)$/ },
  hour: { letter: "h", length: hour, words: /^(h|hs|hrs?|hours?|horas?)$/ },
  day: { letter: "d", length: day, words: /^(d|days?|d[ií]as?)$/ },
  week: { letter: "w", length: 7 * day, words: /^(w|weeks?|semanas?)$/ },
};

/** The length of a `wait` or a `feedback_after`. */
export interface Duration {
  readonly amount: number;
  readonly unit: keyof typeof UNITS;
}

export function parseDuration(text = ""): Duration | undefined {
  const [, amount, word = ""] = /^(\d+(?:\.\d+)?)\s*(\p{L}+)$/u.exec(text.trim().toLowerCase()) ?? [];
  const unit = (Object.keys(UNITS) as Duration["unit"][]).find((each) => UNITS[each].words.test(word));
  return unit && { amount: Number(amount), unit };
}

export const durationText = ({ amount, unit }: Duration) => `${amount}${UNITS[unit].letter}`;

export const secondsIn = ({ amount, unit }: Duration) => Math.round(amount * (UNITS[unit].length / second));
