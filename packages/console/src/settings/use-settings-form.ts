import { useState } from "react";
import type { SettingFault } from "#protocol";
import {
  ApiError,
  api,
  refetchAll,
  toast,
  useFormAction,
  useLanguage,
  useStoredState,
  useTenant,
} from "../kit/index.ts";
import { keysAt, type Saved, textOf, withTextByLanguage } from "./box-text.ts";
import { type Box, boxesOf, type Group } from "./boxes.ts";
import { deviceZone } from "./choices.ts";
import { type Edits, patchOf, shortenedRetention } from "./patch.ts";
import { boxOf } from "./refusals.ts";
import { useSettingsStrings } from "./strings.ts";

const NO_EDITS: Edits = {};
const NO_NAMES: readonly string[] = [];

const without = (edits: Edits, isGone: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(edits).filter(([key]) => !isGone(key)));

/** What has been typed in any of the boxes, and not saved. */
export const useTypedSettings = () => useStoredState("settings/typed", NO_EDITS);

export type Form = ReturnType<typeof useSettingsForm>;

/** The boxes of `groups`, what was typed in them, and saving it. `show` is given the settings that were saved. */
export function useSettingsForm(groups: readonly Group[], stored: Saved, show: (saved: Saved) => Promise<unknown>) {
  const t = useSettingsStrings();
  const consoleLanguage = useLanguage();
  const { base, languages: flowLanguages } = useTenant();
  const [typed, setTyped] = useTypedSettings();
  const [newEndpoints, setNewEndpoints] = useStoredState("settings/endpoints", NO_NAMES);
  // Secrets are never written to the browser's storage.
  const [secrets, setSecrets] = useState(NO_EDITS);
  const [savedSecrets, setSavedSecrets] = useState(NO_EDITS);
  const [refusals, setRefusals] = useState<readonly SettingFault[]>([]);
  const [daysToConfirm, setDaysToConfirm] = useState<number>();

  const firstLanguage = flowLanguages[0] ?? String(stored.language ?? consoleLanguage);
  const saved = withTextByLanguage(stored, firstLanguage);
  const languages = [...new Set([firstLanguage, ...flowLanguages, ...keysAt(saved, "emergency_text")])];
  const endpoints = [...new Set([...keysAt(saved, "endpoints"), ...newEndpoints])];
  const boxes = boxesOf(groups, languages, endpoints);
  const edits = { ...typed, ...secrets };
  const changed = boxes.filter(({ key }) => key in edits);

  /** With no text, the box shows what is saved again. For a secret, an empty text removes it. */
  function type(box: Box, text?: string): void {
    const isAsSaved = text === undefined || (box.kind !== "secret" && text === textOf(box, saved));
    const change = (now: Edits) => (isAsSaved ? without(now, (key) => key === box.key) : { ...now, [box.key]: text });
    (box.kind === "secret" ? setSecrets : setTyped)(change);
    // Hours with no zone are read in UTC, which whoever types them does not mean.
    if (box.kind === "ranges" && text && !saved.hours && !saved.timezone)
      setTyped((now) => ({ timezone: deviceZone(), ...now }));
  }

  /** What was typed while the request was under way stays. */
  function forget(): void {
    const change = (now: Edits) =>
      without(now, (key) => now[key] === edits[key] && boxes.some((box) => box.key === key));
    setTyped(change);
    setSecrets(change);
    if (groups.includes("integrations")) setNewEndpoints(NO_NAMES);
    setRefusals([]);
  }

  const saving = useFormAction(async (confirmedDays?: number) => {
    // A colleague may have saved since this page was loaded.
    const latest = await api<Saved>("GET", `${base}/settings`);
    const patch = patchOf(boxes, edits, latest, firstLanguage);
    const days = shortenedRetention(patch, latest);
    if (days !== undefined && days !== confirmedDays) return setDaysToConfirm(days);
    try {
      await show(await api<Saved>("PATCH", `${base}/settings`, patch));
    } catch (error) {
      const refused = error instanceof ApiError ? (error.body.settings as SettingFault[] | undefined) : undefined;
      setRefusals(refused ?? []);
      if (refused?.length) return;
      throw error;
    }
    setSavedSecrets((before) => ({ ...before, ...secrets }));
    forget();
    toast(t.saved);
    // The shop's name, its time zone and what Launch ticks off all follow from the settings.
    void refetchAll();
  });

  return {
    saved,
    /** Those that this page has saved since it was opened. */
    savedSecrets,
    boxes,
    changed,
    edits,
    endpoints,
    refusals,
    saving,
    daysToConfirm,
    type,
    discard: forget,
    closeConfirmation: () => setDaysToConfirm(undefined),
    addEndpoint: (name: string) => setNewEndpoints((names) => [...names, name]),
    textIn: (box: Box) => edits[box.key] ?? textOf(box, saved),
    refusalsOf: (box?: Box) => refusals.filter((refusal) => boxOf(boxes, refusal) === box),
  };
}
