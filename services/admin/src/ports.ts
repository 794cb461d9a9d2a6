import type { Connection } from "#channel";
import type { SessionWriter, StorePorts, Tenant } from "#conversation";
import type { RateLimiter } from "#http";
import type { HttpsProxy, Mailer } from "#outbound";
import type { ImportedTenant, Review, WebhookTestResult } from "#protocol";
import type { Secrets, SessionIndex } from "#store";

export interface AdminPorts extends Secrets, StorePorts {
  readonly index: SessionIndex;
  readonly writer: SessionWriter;
  /** Throws a refusal for a tenant that is unknown or stopped. */
  readonly tenant: (name: string) => Tenant;
  readonly tenants: () => Tenant[];
  /** The names of those that are known here, and cannot be served. */
  readonly stopped: () => string[];
  readonly moving: {
    export(tenant: string): AsyncIterable<Buffer>;
    /** Throws a problem that names the cause, for a file that is refused. */
    import(upload: AsyncIterable<Buffer>, by: string): Promise<ImportedTenant>;
  };
  /** Resolves once this process serves the tenant as the store now has it. */
  readonly refresh: (name: string) => Promise<void>;
  /** Why this server cannot use a tenant's choice of `model`. */
  readonly modelFault?: (choice: string) => string | undefined;
  /** Absent until a mail server is set. */
  readonly mailer?: Mailer;
  /** The origin that links to the console begin with. */
  readonly publicUrl: () => string;
  readonly connections: (tenant: Tenant) => Connection[];
  readonly testWebhook: (
    tenant: string,
    webhook: NonNullable<Tenant["settings"]["webhook"]>,
  ) => Promise<WebhookTestResult>;
  readonly review: (tenant: Tenant, id: string) => Promise<Review>;
  /** The folder whose `flows/` holds the examples. */
  readonly examples: string;
  /** `SENDA_CHAT_URL`. */
  readonly chatUrl?: string;
  readonly proxy?: HttpsProxy;
  /** Throttles sign-in, even where the chat's rate limits are off. */
  readonly counters: RateLimiter;
  /** `SENDA_ADMIN_TOKEN`. */
  readonly token: string | undefined;
}

/** What it takes to tell who has which roles. */
export type AccessPorts = Pick<AdminPorts, "objects" | "now" | "secret" | "oldSecrets" | "token">;
