import type { Envelope, TurnInput } from "#protocol";
import { Badge, Table, useLanguage, useNodeLabel } from "../kit/index.ts";
import { useSession } from "./open-session.ts";
import { useConversationStrings } from "./strings.ts";

export function Envelopes() {
  const t = useConversationStrings();
  const { format } = new Intl.NumberFormat(useLanguage(), { maximumFractionDigits: 0 });
  const nodeLabel = useNodeLabel();
  const { turns, session_id, flow_version } = useSession().session;
  function kindOf(input: TurnInput, { route }: Envelope) {
    if (input.staff?.action === "time") return t.events.time();
    return input.staff ? t.roles.staff : t.routes[route];
  }
  return (
    <>
      <Table label={t.tabs.envelopes} head={t.envelopeHead}>
        {turns.map(({ turn, input, envelope }) => (
          <tr key={turn} data-envelope={turn}>
            <th scope="row">{turn}</th>
            <td>{nodeLabel(envelope.current_node)}</td>
            <td>{turn === 0 ? t.greeting : kindOf(input, envelope)}</td>
            <td>{envelope.llm_calls > 0 ? `${envelope.model_id} ×${envelope.llm_calls}` : "–"}</td>
            <td className="nowrap">
              {envelope.llm_calls > 0 ? `${format(envelope.tokens.input)} → ${format(envelope.tokens.output)}` : "–"}
            </td>
            <td className="nowrap">{format(envelope.latency_ms)} ms</td>
            <td>
              <details>
                <summary>
                  {envelope.errors.length > 0 ? (
                    <Badge tone="danger">{envelope.errors.map(({ code }) => code).join(", ")}</Badge>
                  ) : (
                    "JSON"
                  )}
                </summary>
                <pre>{JSON.stringify(envelope, null, 2)}</pre>
              </details>
            </td>
          </tr>
        ))}
      </Table>
      <p className="more small muted">
        {t.title} <code>{session_id}</code> · {t.version} <code>{flow_version}</code>
      </p>
    </>
  );
}
