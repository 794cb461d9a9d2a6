import { Bell, BellOff } from "lucide-react";
import { useEffect, useRef } from "react";
import { useLocation } from "wouter";
import { Button, toast, useTenant } from "../kit/index.ts";
import { preference } from "../kit/preference.ts";
import { mayBeEmergency } from "./badges.tsx";
import { useInboxStrings } from "./strings.ts";
import type { Waiting } from "./use-waiting.ts";

const [useChoice, setChoice] = preference("notifications", ["on", "off"], "off");

/** Browsers have notifications only over HTTPS, and some only in an installed app. */
const supported = "Notification" in window;
const useIsOn = () => useChoice() === "on" && supported && Notification.permission === "granted";

export function NotificationsSwitch() {
  const t = useInboxStrings();
  const on = useIsOn();
  async function toggle() {
    const granted = !on && (await Notification.requestPermission()) === "granted";
    if (!on && !granted) toast(t.notificationsBlocked, "danger");
    setChoice(granted ? "on" : "off");
  }
  if (!supported) return null;
  return (
    <Button icon={on ? Bell : BellOff} data-action="notifications" aria-pressed={on} onClick={toggle}>
      {t.notifications}
    </Button>
  );
}

/** Notifies of new arrivals. A lock screen may show a notification, so it holds none of a customer's words. */
export function Notifier({ items }: Waiting) {
  const t = useInboxStrings();
  const on = useIsOn();
  const { name, home } = useTenant();
  const [, navigate] = useLocation();
  const known = useRef(items);
  useEffect(() => {
    const before = new Map(known.current.map((item) => [item.session_id, item]));
    known.current = items;
    for (const item of on && !document.hasFocus() ? items : []) {
      const { session_id: id, unread, urgent, inbox } = item;
      const was = before.get(id);
      if (was && unread <= was.unread && urgent <= was.urgent) continue;
      const usual = inbox === "waiting" || unread === 0 ? t.someoneWaits : t.newMessage;
      const body = mayBeEmergency(item) ? t.unheard : usual;
      try {
        new Notification(urgent ? `${t.urgent} · ${name}` : name, { body, tag: id }).onclick = () => {
          focus();
          navigate(`${home}/sessions/${id}`);
        };
      } catch {
        // A phone's browser allows notifications only from a service worker.
      }
    }
  });
  return null;
}
