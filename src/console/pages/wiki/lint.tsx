import { CircleCheck, Sparkles } from "lucide-preact";
import { useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { useRead } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { Button } from "../../ui/button.tsx";
import { count, number, sentence } from "../../ui/format.ts";
import { Empty, Loaded, Notice } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Badge, Stat } from "../../ui/text.tsx";
import { type InVault, pageHref } from "./address.ts";

const TONES = { error: "bad", warning: "warn", info: undefined } as const;
const FINDINGS_SHOWN = 200;

export function Lint({ vaultId }: InVault) {
  const [asksModel, setAsksModel] = useState(false);
  const { isAdmin: allSubjects } = useSession();
  const input = { vaultId, allSubjects, limit: FINDINGS_SHOWN, modelPages: asksModel ? undefined : 0 };
  // A model's reading costs tokens, so it is made when asked for, and never again by itself.
  const query = useRead("POST /vaults/:vaultId/lint", input, asksModel ? { staleTime: "static" } : {});
  return (
    <Loaded query={query}>
      {({ score, counts, findings, readByModel, degraded }) => (
        <>
          <div class="card padded stats small">
            <Stat label="Health" value={`${score} of 100`} />
            {Object.entries(counts).map(([kind, found]) => (
              <Stat key={kind} label={sentence(kind)} value={number(found)} />
            ))}
          </div>
          {asksModel ? (
            <Notice tone={degraded ? "warn" : "info"}>
              A chat model read {count(readByModel, "page")}.{degraded && " It failed on some."}
            </Notice>
          ) : (
            <div class="row">
              <Button icon={Sparkles} onClick={() => setAsksModel(true)}>
                Ask the chat model for contradictions
              </Button>
            </div>
          )}
          <Table
            rows={findings.map((finding, index) => ({ ...finding, index }))}
            keyOf={(finding) => finding.index}
            columns={[
              { title: "Kind", cell: ({ kind, severity }) => <Badge tone={TONES[severity]}>{sentence(kind)}</Badge> },
              {
                title: "Finding",
                kind: "main",
                cell: ({ path, message }) => (
                  <Link href={pageHref(vaultId, path)} className="plain lines">
                    <strong class="clipped">{path}</strong>
                    <small>{message}</small>
                  </Link>
                ),
              },
            ]}
            empty={<Empty icon={CircleCheck} title="No findings" />}
          />
          {findings.length === FINDINGS_SHOWN && <p class="muted">These are the {FINDINGS_SHOWN} gravest.</p>}
        </>
      )}
    </Loaded>
  );
}
