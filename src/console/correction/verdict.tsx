import type { Reply } from "errata/client";
import { Gavel } from "lucide-preact";
import { useRead, useWrite } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { Button } from "../ui/button.tsx";
import { Section } from "../ui/layout.tsx";
import { Failure, Loaded, Notice } from "../ui/states.tsx";
import { Time } from "../ui/text.tsx";

type History = Reply<"GET /corrections/:id/audit">["history"];

/** How validation words its audit events. */
const VERDICT = /^(Passed|Failed) validation\.\s*(.*)$/s;
const JUDGED_FIELDS = ["wrongPattern", "correctAnswer", "question", "kind"];

function lastVerdictIn(history: History) {
  const index = history.findLastIndex(({ actor, reason }) => /^(judge:|oracle$)/.test(actor) && VERDICT.test(reason));
  const event = history[index];
  if (!event) return undefined;
  const [, outcome, detail] = event.reason.match(VERDICT) ?? [];
  const outdated = history
    .slice(index + 1)
    .some(({ before }) => JUDGED_FIELDS.some((field) => field in (before ?? {})));
  return { ...event, passed: outcome === "Passed", detail, outdated };
}

export function Verdict({ id }: { id: string }) {
  const { isAdmin } = useSession();
  const audit = useRead("GET /corrections/:id/audit", { id });
  const ask = useWrite((api) => api.validate(id), { waitFor: "GET /corrections/:id/audit" });
  const verdict = audit.data && lastVerdictIn(audit.data.history);
  return (
    <Section
      title="Judge's verdict"
      about={audit.data && !verdict && "None so far."}
      actions={
        isAdmin && (
          <Button icon={Gavel} busy={ask.isPending} onClick={() => ask.mutate()}>
            {verdict ? "Ask again" : "Ask the judge"}
          </Button>
        )
      }
    >
      <Loaded query={audit}>
        {() =>
          verdict && (
            <Notice tone={verdict.outdated ? "warn" : verdict.passed ? "good" : "bad"}>
              <p class="prose">
                <strong>{verdict.passed ? "Passed." : "Failed."}</strong> {verdict.detail}
              </p>
              <small>
                {verdict.actor}, <Time at={verdict.timestamp} />
                {verdict.outdated && ". The text has been edited since."}
              </small>
            </Notice>
          )
        }
      </Loaded>
      {ask.data?.decided === false && <Notice tone="warn">{ask.data.detail}</Notice>}
      {ask.error && <Failure error={ask.error} />}
    </Section>
  );
}
