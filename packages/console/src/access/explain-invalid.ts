import { ApiError } from "../kit/index.ts";

/** For `catch`. The server names a box that it refuses, but only in English, so `rules` has each box's in the reader's. */
export const explainInvalid = (rules: Readonly<Record<string, string>>) => (error: unknown) => {
  const invalid = (error instanceof ApiError && (error.body.invalid as string[] | undefined)) || [];
  const broken = invalid.flatMap((key) => rules[key] ?? []);
  throw broken.length > 0 ? new Error(broken.join(" ")) : error;
};
