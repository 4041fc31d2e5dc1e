import { useMutation } from "@tanstack/preact-query";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Credentials, openSession, type Session } from "../api/session.ts";
import { Button } from "../ui/button.tsx";
import { Input } from "../ui/fields.tsx";
import { onSubmit } from "../ui/form-values.ts";
import { Failure, Loading } from "../ui/states.tsx";
import { Brand } from "./brand.tsx";

/** In session storage, which survives a reload and ends with the tab. */
const STORED = "errata.credentials";

export function forgetCredentials(): void {
  sessionStorage.removeItem(STORED);
}

export function SignIn({ refusal, onSignedIn }: { refusal?: Error; onSignedIn: (session: Session) => void }) {
  const [stored] = useState<Credentials | null>(() => JSON.parse(sessionStorage.getItem(STORED) ?? "null"));
  const signIn = useMutation({
    mutationFn: openSession,
    onSuccess(session, credentials) {
      sessionStorage.setItem(STORED, JSON.stringify(credentials));
      onSignedIn(session);
    },
  });
  useLayoutEffect(() => {
    document.title = "Sign in · Errata";
    if (stored) signIn.mutate(stored);
  }, []);

  const error = signIn.isIdle ? refusal : signIn.error;
  const resuming = stored && !signIn.isError && (signIn.isIdle || signIn.variables === stored);
  const submit = onSubmit((values) =>
    signIn.mutate({ apiKey: values.text("apiKey") ?? "", name: values.text("name") ?? "" }),
  );
  return (
    <main class="sign-in">
      <Brand />
      {resuming ? (
        <Loading />
      ) : (
        <form class="card padded stack" onSubmit={submit}>
          <div>
            <h1>Sign in</h1>
            <p class="muted">Review corrections, and see what they did.</p>
          </div>
          <Input
            label="API key"
            name="apiKey"
            type="password"
            required
            autofocus
            defaultValue={stored?.apiKey}
            hint="An admin's or an agent's. The server shows the first one when it first starts."
          />
          <Input
            label="Your name"
            name="name"
            maxLength={200}
            autocomplete="name"
            defaultValue={stored?.name}
            hint="Optional. The audit trail puts it beside your decisions."
          />
          {error && <Failure error={error} />}
          <Button type="submit" tone="primary" busy={signIn.isPending}>
            Sign in
          </Button>
        </form>
      )}
      <small>The key is kept in this tab only, until you close it.</small>
    </main>
  );
}
