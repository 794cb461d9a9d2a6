import type { CatalogueView } from "#protocol";
import { Notice } from "../../kit/index.ts";
import { useStrings } from "./strings.ts";

export function Problems({ findings }: Pick<CatalogueView, "findings">) {
  const t = useStrings();
  if (findings.length === 0) return null;
  return (
    <Notice
      tone={findings.some(({ severity }) => severity === "error") ? "danger" : "warn"}
      className="notice catalogue-problems"
      tabIndex={0}
      data-part="problems"
    >
      {findings.map(({ code, params, file, line, message, hint }) => (
        <p key={file + line + message} data-code={code}>
          {line > 1 && <strong>{`${file.startsWith("catalogue") ? "" : `${file}, `}${t.line(line)}: `}</strong>}
          {t.problems[code]?.(params) ?? `${message} ${hint ?? ""}`}
        </p>
      ))}
    </Notice>
  );
}

export function Unclassified({ products, closed }: Pick<CatalogueView, "products" | "closed">) {
  const t = useStrings();
  const count = products?.filter(({ active, safety }) => active && safety === "unclassified").length;
  if (!products?.length) return null;
  return (
    <Notice tone={count ? "warn" : "good"} role="status" data-unclassified={count}>
      {count ? t.unclassified(count, closed) : t.allClassified}
    </Notice>
  );
}
