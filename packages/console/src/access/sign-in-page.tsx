import { useState } from "react";
import { Button, Loaded, useApi } from "../kit/index.ts";
import { Entrance, EntrancePage } from "./entrance.tsx";
import { ForgotPassword } from "./forgot-password.tsx";
import { SetUp } from "./set-up.tsx";
import { SignIn } from "./sign-in.tsx";
import { useAccessStrings } from "./strings.ts";

/** The address is left alone, so that a link to a conversation opens it after the sign-in. */
export function SignInPage() {
  const t = useAccessStrings();
  const setUp = useApi<{ needed: boolean }>("/set-up");
  const [forgot, setForgot] = useState(false);
  return (
    <Entrance>
      <Loaded query={setUp}>
        {({ needed }) =>
          needed ? (
            <EntrancePage id="set-up" title={t.setUp}>
              <SetUp />
            </EntrancePage>
          ) : (
            <EntrancePage id={forgot ? "forgot" : "sign-in"} title={forgot ? t.forgot : t.signIn}>
              {forgot ? <ForgotPassword /> : <SignIn />}
              <Button variant="quiet" data-action={forgot ? "back" : "forgot"} onClick={() => setForgot(!forgot)}>
                {forgot ? t.backToSignIn : t.forgot}
              </Button>
            </EntrancePage>
          )
        }
      </Loaded>
    </Entrance>
  );
}
