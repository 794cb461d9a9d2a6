import "./health.css";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Trouble } from "#protocol";
import { useChannelStrings } from "../channels/strings.ts";
import { Notice, type Tone, useTenant } from "../kit/index.ts";
import { SettingsLink } from "../settings/settings-link.tsx";
import { useHealthStrings } from "./strings.ts";
import { useHealth } from "./use-health.ts";

const LINKED = 10;

/** The settings that may mend a trouble. The others are the operator's. */
function groupOf({ part, cause }: Pick<Trouble, "part" | "cause">) {
  if (part === "mail") return cause === "bad_address" ? "mail" : undefined;
  return part === "webhook" ? "integrations" : part === "channel" ? "whatsapp" : undefined;
}

/** Shown over every page, since nobody goes to look whether mail or the model still works. */
export function HealthBanners() {
  const t = useHealthStrings();
  const channel = useChannelStrings();
  const { home, may } = useTenant();
  const { data } = useHealth();
  if (!data) return null;
  const setAside = [...new Set(data.set_aside.map(({ session_id }) => session_id))];
  return (
    <>
      {data.troubles.map(({ part, cause, detail }) => {
        const { title, effect, ...causes } = { ...t[part], ...(part === "channel" && channel.causes) };
        const group = groupOf({ part, cause });
        return (
          <Banner key={part} part={part} cause={cause} title={title} tone={part === "files" ? "warn" : "danger"}>
            {(causes as Record<string, string>)[cause]} {effect} {group && <SettingsLink group={group} />}
            {detail && (
              <details>
                <summary>{t.details}</summary>
                <p lang="en">{detail}</p>
              </details>
            )}
          </Banner>
        );
      })}
      {data.index !== "ok" && (
        <Banner
          part="index"
          cause={data.index}
          title={t.index[data.index]}
          tone={data.index === "down" ? "danger" : "warn"}
        >
          {t.index.effect}
        </Banner>
      )}
      {setAside.length > 0 && may("ops") && (
        <Banner part="set_aside" title={t.setAside.title} tone="warn">
          {t.setAside.effect}{" "}
          {setAside.slice(0, LINKED).map((id) => (
            <Link key={id} href={`${home}/sessions/${encodeURIComponent(id)}`}>
              {id.slice(0, 8)}
            </Link>
          ))}
          {setAside.length > LINKED && "…"}
        </Banner>
      )}
    </>
  );
}

interface Props {
  part: string;
  cause?: string;
  title: string;
  tone: Tone;
  children: ReactNode;
}

function Banner({ part, cause, title, tone, children }: Props) {
  return (
    <Notice
      tone={tone}
      role={tone === "danger" ? "alert" : "status"}
      className="trouble"
      data-trouble={part}
      data-cause={cause}
    >
      <strong>{title}</strong> {children}
    </Notice>
  );
}
