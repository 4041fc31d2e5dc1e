import type { Term } from "./term.ts";
import { type Token, termsOf } from "./token.ts";
import { stemOf } from "./word.ts";

/** Actions that undo each other. Embeddings place the two of a pair closer than most synonyms. */
const PAIRS = [
  "enable activate/disable deactivate",
  "import/export",
  "upload/download",
  "upgrade/downgrade",
  "increase raise/decrease reduce lower",
  "add/remove",
  "show unhide/hide",
  "deposit/withdraw withdrawal",
  "encrypt/decrypt",
  "connect pair/disconnect unpair",
  "login/logout",
  "optin/optout",
  "checkin/checkout",
  ...["subscribe", "lock", "block", "install", "mute", "link", "freeze", "follow", "archive", "publish", "share"].map(
    (verb) => `${verb}/un${verb}`,
  ),
].map((pair) => pair.split("/").map((side) => side.split(" ").map(stemOf)));
const ACTIONS = PAIRS.flat(2);

const SWITCHES = new Set(["turn", "switch"].map(stemOf));
const SWITCHED: Record<string, Term> = { on: stemOf("enable"), off: stemOf("disable") };

/** Whether a question asks for one action of a pair, and a text speaks only of the other. */
export function asksTheOpposite(question: readonly Token[], readText: () => readonly Token[]): boolean {
  const asked = actionsIn(question);
  if (!ACTIONS.some((term) => asked.has(term))) return false;
  const said = actionsIn(readText());
  const hasOnly = (terms: Set<Term>, own: Term[] = [], other: Term[] = []) =>
    own.some((term) => terms.has(term)) && !other.some((term) => terms.has(term));
  return PAIRS.some(
    ([a, b]) => (hasOnly(asked, a, b) && hasOnly(said, b, a)) || (hasOnly(asked, b, a) && hasOnly(said, a, b)),
  );
}

function actionsIn(tokens: readonly Token[]): Set<Term> {
  const terms = termsOf(tokens);
  const at = tokens.findIndex(({ term }) => SWITCHES.has(term));
  const particle = at < 0 ? undefined : tokens.slice(at).find(({ word }) => Object.hasOwn(SWITCHED, word.form));
  return particle ? terms.add(SWITCHED[particle.word.form] as Term) : terms;
}
