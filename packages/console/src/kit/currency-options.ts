import type { Option } from "./select.tsx";

export function currencyOptions(language: string): Option[] {
  const names = new Intl.DisplayNames(language, { type: "currency" });
  return Intl.supportedValuesOf("currency").map((code) => [code, `${code} · ${names.of(code)}`]);
}
