import { HttpProblem } from "#http";
import type { AdminPorts } from "../ports.ts";

/** The secret is in the fragment, which a browser sends to no server and no proxy logs. */
export const linkTo = (ports: AdminPorts, page: "invitation" | "reset-password" | "confirm-email", secret: string) =>
  `${ports.publicUrl()}/admin/${page}#token=${secret}`;

export const linkClosed = () =>
  new HttpProblem(410, "link_closed", "This link is wrong, has expired or has been used. Ask for a new one.");

export const hoursAfter = (time: Date, hours: number) => new Date(time.getTime() + hours * 3_600_000).toISOString();
