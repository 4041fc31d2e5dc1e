import "./shell.css";
import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from "@tanstack/preact-query";
import { ErrataError } from "errata/client";
import { useMemo, useState } from "preact/hooks";
import { Router } from "wouter-preact";
import { SERVER, type Session, SessionContext } from "../api/session.ts";
import { Toasts } from "../ui/toasts.tsx";
import { Frame } from "./frame.tsx";
import { forgetCredentials, SignIn } from "./sign-in.tsx";

/** Moving between pages within this time asks the server nothing again. */
const FRESH_MS = 5000;

export function App() {
  const [{ session, refusal }, setState] = useState<{ session?: Session; refusal?: Error }>({});

  const signOut = (refusal?: Error) => {
    forgetCredentials();
    setState({ refusal });
  };

  // One cache per session, so that the next key sees nothing of the last one's.
  const cache = useMemo(() => {
    const onError = (error: Error) => {
      if (error instanceof ErrataError && error.code === "unauthorized") signOut(error);
    };
    return new QueryClient({
      queryCache: new QueryCache({ onError }),
      mutationCache: new MutationCache({ onError }),
      // The SDK retries what is safe to. The server may be on this machine, so being offline stops nothing.
      defaultOptions: {
        queries: { retry: false, networkMode: "always", staleTime: FRESH_MS },
        mutations: { networkMode: "always" },
      },
    });
  }, [session]);

  return (
    <QueryClientProvider client={cache}>
      {session ? (
        <SessionContext.Provider value={session}>
          <Router base={`${SERVER.pathname}console`}>
            <Frame signOut={() => signOut()} />
          </Router>
        </SessionContext.Provider>
      ) : (
        <SignIn refusal={refusal} onSignedIn={(session) => setState({ session })} />
      )}
      <Toasts />
    </QueryClientProvider>
  );
}
