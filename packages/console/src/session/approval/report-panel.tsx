import { Download } from "lucide-react";
import { Button, download, Panel, useAction } from "../../kit/index.ts";
import { useSession } from "../open-session.ts";
import { useStrings } from "./strings.ts";

const FORMATS = [
  { format: "markdown", name: "Markdown", extension: "md" },
  { format: "json", name: "JSON", extension: "json" },
];

export function ReportPanel() {
  const t = useStrings();
  const { session, path } = useSession();
  const save = useAction((format: string, extension: string) =>
    download(`${path}/report?format=${format}`, `report.${extension}`),
  );
  if (!session.transcript.some(({ report }) => report)) return null;
  return (
    <Panel title={t.report} data-panel="report">
      <div className="row">
        {FORMATS.map(({ format, name, extension }) => (
          <Button key={format} icon={Download} data-download={format} onClick={() => save.run(format, extension)}>
            {t.downloadAs(name)}
          </Button>
        ))}
      </div>
    </Panel>
  );
}
