import { expect, it } from "vitest";
import { matchLanguage } from "./languages.ts";

const OFFERED = ["pt-BR", "pt-PT", "zh-CN", "zh-TW", "es-ES", "es_AR", "en"];

it.each([
  ["pt_PT", "pt-PT"],
  ["pt-AO", "pt-PT"],
  ["PT", "pt-BR"],
  ["zh-Hant", "zh-TW"],
  ["zh-HK", "zh-TW"],
  ["zh", "zh-CN"],
  ["es-419", "es_AR"],
  ["es-MX", "es_AR"],
  ["es-!", "es-ES"],
  ["en-GB", "en"],
  ["gl", undefined],
])("serves %s with %s", (wanted, served) => expect(matchLanguage(OFFERED, wanted)).toBe(served));
