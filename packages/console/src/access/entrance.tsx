import "./access.css";
import type { ReactNode } from "react";
import { Panel } from "../kit/index.ts";
import { Brand } from "../shell/brand.tsx";
import { Preferences } from "../shell/preferences.tsx";

/** The frame of every page that needs no sign-in. */
export function Entrance({ children }: { children: ReactNode }) {
  return (
    <main className="entrance stack">
      <Brand />
      <Panel>{children}</Panel>
      <Preferences />
    </main>
  );
}

export function EntrancePage({ id, title, children }: { id: string; title: string; children: ReactNode }) {
  return (
    <div className="stack" data-entrance={id}>
      <title>{`${title} · Senda`}</title>
      <h1>{title}</h1>
      {children}
    </div>
  );
}
