import type { ReactNode } from "react";
import { api, Button, ProblemNotice, useAction } from "../kit/index.ts";

interface Props {
  path: string;
  submit: string;
  onEnter(): Promise<unknown>;
  children: ReactNode;
}

/** Posts its named inputs to a route that signs in. */
export function EntryForm({ path, submit, onEnter, children }: Props) {
  const post = (form: FormData) => api("POST", path, Object.fromEntries(form)).then(onEnter);
  const { run, busy, error } = useAction(post, { inline: true });
  return (
    <form
      className="stack"
      method="post"
      onSubmit={(event) => {
        event.preventDefault();
        run(new FormData(event.currentTarget));
      }}
    >
      {children}
      <ProblemNotice error={error} />
      <Button type="submit" variant="primary" busy={busy}>
        {submit}
      </Button>
    </form>
  );
}
