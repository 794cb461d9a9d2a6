import { useKitStrings } from "./strings.ts";

/** A server's own words, which are English, folded away until someone asks for them. */
export function TechnicalDetail({ children }: { children: string }) {
  return (
    <details className="small">
      <summary>{useKitStrings().technicalDetail}</summary>
      <p lang="en">{children}</p>
    </details>
  );
}
