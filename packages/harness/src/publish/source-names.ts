const SOURCE_NAME =
  /^((flows|examples)\.yaml|cases\.jsonl|(products|faq)\.(yaml|csv)|tests\/(?![.~#])[^/\\\p{Cc}]+\.yaml)$/u;

/** Whether a tenant's folders can hold a file by this name, and give it back as the same source. */
export const isSourceName = (name: string): boolean => SOURCE_NAME.test(name);
