import { useState } from "react";
import { api, Button, defineStrings, FormDialog, toast, useTenant } from "../../kit/index.ts";

const useStrings = defineStrings({
  en: {
    promote: {
      name: "Give it to everyone",
      hint: "It becomes the live version, for every new conversation.",
      done: "It is live.",
    },
    drop: {
      name: "Drop it",
      hint: "New conversations get the live version. Those under way finish on their own.",
      done: "The trial was dropped.",
    },
  },
  es: {
    promote: {
      name: "Darla a todos",
      hint: "Pasa a ser la versión publicada, para toda conversación nueva.",
      done: "Ya está publicada.",
    },
    drop: {
      name: "Descartarla",
      hint: "Las conversaciones nuevas usan la versión publicada. Las que están en curso terminan con la suya.",
      done: "Se descartó la prueba.",
    },
  },
});

/** The two ways in which a trial ends. */
export function TrialActions({ version, onEnded }: { version: string; onEnded(): unknown }) {
  const t = useStrings();
  const { base } = useTenant();
  const [verdict, setVerdict] = useState<keyof typeof t>();
  return (
    <span className="row">
      {(["drop", "promote"] as const).map((each) => (
        <Button key={each} data-action={each} onClick={() => setVerdict(each)}>
          {t[each].name}
        </Button>
      ))}
      {verdict && (
        <FormDialog
          title={t[verdict].name}
          submit={t[verdict].name}
          danger={verdict === "drop"}
          onSubmit={async () => {
            await api("POST", `${base}/trial`, { version, verdict }).finally(onEnded);
            toast(t[verdict].done);
          }}
          onClose={() => setVerdict(undefined)}
        >
          <p>{t[verdict].hint}</p>
        </FormDialog>
      )}
    </span>
  );
}
