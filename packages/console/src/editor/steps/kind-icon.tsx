import {
  BadgeCheck,
  CircleHelp,
  FileSearch,
  Headset,
  Hourglass,
  type LucideIcon,
  MessageSquareText,
  ShoppingBag,
  Split,
  TableProperties,
  ToggleLeft,
  Webhook,
  Wrench,
} from "lucide-react";
import type { StepKind } from "#protocol";
import type { Tone } from "../../kit/index.ts";

const LOOKS: Record<StepKind | "unknown", [LucideIcon, Tone]> = {
  ask: [CircleHelp, "info"],
  confirm: [ToggleLeft, "info"],
  try: [Wrench, "info"],
  say: [MessageSquareText, "neutral"],
  recommend: [ShoppingBag, "good"],
  handoff: [Headset, "warn"],
  branch: [Split, "neutral"],
  approve: [BadgeCheck, "warn"],
  call: [Webhook, "neutral"],
  assess: [FileSearch, "neutral"],
  identify: [TableProperties, "info"],
  wait: [Hourglass, "neutral"],
  unknown: [CircleHelp, "danger"],
};

export function IconTile({ icon: Icon, tone }: { icon: LucideIcon; tone: Tone }) {
  return (
    <span className="step-mark" data-tone={tone}>
      <Icon />
    </span>
  );
}

export function KindIcon({ kind, urgent }: { kind: keyof typeof LOOKS; urgent?: boolean }) {
  const [icon, tone] = LOOKS[kind];
  return <IconTile icon={icon} tone={urgent ? "danger" : tone} />;
}
