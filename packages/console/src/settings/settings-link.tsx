import { Link } from "wouter";
import { defineStrings, useTenant } from "../kit/index.ts";
import type { Group } from "./boxes.ts";

const useStrings = defineStrings({
  en: { open: "Check it under Settings", ask: "An owner can check it under Settings." },
  es: { open: "Revisarlo en Ajustes", ask: "Un propietario puede revisarlo en Ajustes." },
});

/** For a trouble that a setting may be the cause of. */
export function SettingsLink({ group }: { group: Group }) {
  const t = useStrings();
  const { home, may } = useTenant();
  return may("owner") ? <Link href={`${home}/settings#${group}`}>{t.open}</Link> : t.ask;
}
