import type { SessionWriter, StorePorts, Tenant } from "#conversation";
import type { HttpsProxy, Mailer } from "#outbound";
import type { Marker, Secrets, Session, SessionIndex } from "#store";

export interface IndexPorts extends StorePorts {
  readonly index: SessionIndex;
}

export interface WorkerPorts extends IndexPorts, Secrets {
  readonly writer: SessionWriter;
  /** The tenants whose settings are known. */
  readonly tenants: () => readonly Tenant[];
  /** The value of an environment variable that a tenant.yaml names. */
  readonly secretOf: (name: string) => string | undefined;
  /** The assignees who may no longer answer, so that a report counts as the console does. */
  readonly departedOf?: (tenant: string) => Promise<readonly string[] | undefined>;
  readonly proxy?: HttpsProxy;
  /** Absent until a mail server is set. */
  readonly mailer: Mailer | undefined;
  /** The origins that links in mail begin with: to the console, and to the chat. */
  readonly publicUrl: string;
  readonly chatUrl: string;
  /** Is told of each attempt that fails, by the kind of work or of delivery. */
  readonly onFailure?: (tenant: string, kind: string) => void;
}

/** The work that one marker stands for. */
export interface Job {
  readonly ports: WorkerPorts;
  readonly tenant: Tenant;
  readonly session: Session;
  readonly marker: Marker;
}

export const flowOf = async ({ compiled }: IndexPorts, { head }: Session) =>
  (await compiled.version(head.tenant, head.flow_version)).flow;
