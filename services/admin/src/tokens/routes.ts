import { HttpProblem } from "#http";
import { ACCESS_OPERATIONS as OPERATIONS, TokenRole, type TokenView } from "#protocol";
import { hashOf, isHash, newSecret } from "../auth/bearer-secret.ts";
import { makerOf } from "../auth/maker.ts";
import { GIVES_ACCESS, route, type Scope } from "../route.ts";
import { isStopped, type StoredToken, tokensOf } from "./tokens.ts";

const MOST_TOKENS = 100;

async function viewOf({ ports, tenant }: Scope, token: Omit<StoredToken, "format">): Promise<TokenView> {
  const { id, name, roles, maker, created_at, last_used_at } = token;
  const stopped = await isStopped(ports, tenant.name, token);
  return { id, name, roles, by: maker.name, created_at, last_used_at, stopped };
}

export const TOKEN_ROUTES = [
  route({
    operation: OPERATIONS.listTokens,
    role: "owner",
    log: false,
    async handle(call) {
      const tokens = await tokensOf(call.ports.objects, call.tenant.name).all();
      tokens.sort((a, b) => a.created_at.localeCompare(b.created_at));
      return { items: await Promise.all(tokens.map((token) => viewOf(call, token))) };
    },
  }),
  route({
    operation: OPERATIONS.makeToken,
    ...GIVES_ACCESS,
    shownOnce: "token",
    log: (_call, { name, roles }) => ({ target: name, detail: { roles: roles.join(",") } }),
    async handle(call) {
      const { ports, tenant, actor, body } = call;
      const tokens = tokensOf(ports.objects, tenant.name);
      if ((await tokens.all()).length >= MOST_TOKENS)
        throw new HttpProblem(409, "too_many_tokens", `A tenant has at most ${MOST_TOKENS} tokens. Revoke one first.`);
      const token = newSecret(tenant.name);
      const stored = {
        id: hashOf(token),
        name: body.name,
        roles: TokenRole.options.filter((role) => body.roles.includes(role)),
        maker: makerOf(ports, actor),
        created_at: ports.now().toISOString(),
        last_used_at: null,
      };
      await tokens.at(stored.id).put(stored);
      return { ...(await viewOf(call, stored)), token };
    },
  }),
  route({
    operation: OPERATIONS.revokeToken,
    ...GIVES_ACCESS,
    log: (_call, name) => ({ target: String(name) }),
    async handle({ ports, tenant, params }) {
      const document = tokensOf(ports.objects, tenant.name).at(params.id);
      const token = isHash(params.id) && (await document.get());
      if (!token) throw new HttpProblem(404, "not_found", "This tenant has no such token.");
      await document.blank();
      // For the log: a 204 has no body.
      return token.name;
    },
  }),
];
