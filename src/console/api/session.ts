import { Errata, type Reply } from "errata/client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";

/** Found from this script's own address, so that a proxy's path prefix is kept. */
export const SERVER = new URL("../..", import.meta.url);

export interface Credentials {
  apiKey: string;
  /** For the audit trail. Empty: the key's app. */
  name: string;
}

export interface Session {
  api: Errata;
  me: Reply<"GET /me">;
  isAdmin: boolean;
  /** Who to name in the audit trail. */
  by: string;
}

export async function openSession({ apiKey, name }: Credentials): Promise<Session> {
  const api = new Errata({ url: SERVER.href, apiKey });
  const me = await api.call("GET /me");
  if (me.role === "customer")
    throw new Error("A customer's key cannot read corrections. Use an agent's or an admin's.");
  return { api, me, isAdmin: me.role === "admin", by: name || me.app };
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("A page was rendered before sign-in.");
  return session;
}
