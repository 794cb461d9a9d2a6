/** A bare "m" is minutes. "1 month" is none of these, and is refused. */
const UNITS = {
  second: { letter: "s", seconds: 1, words: /^(s|secs?|seconds?|segundos?)$/ },
  minute: { letter: "m", seconds: 60, words: /^(m|mins?|minutes?|minutos?)$/ },
  hour: { letter: "h", seconds: 3_600, words: /^(h|hs|hrs?|hours?|horas?)$/ },
  day: { letter: "d", seconds: 86_400, words: /^(d|days?|d[ií]as?)$/ },
  week: { letter: "w", seconds: 604_800, words: /^(w|weeks?|semanas?)$/ },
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

export const secondsIn = ({ amount, unit }: Duration) => Math.round(amount * UNITS[unit].seconds);
