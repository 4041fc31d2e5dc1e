import type { Correction, Errata, Proposal } from "errata/client";
import { Check, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { usePaged, useRead, useWrite } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { count } from "../ui/format.ts";
import { Section } from "../ui/layout.tsx";
import { Loaded } from "../ui/states.tsx";
import { Table } from "../ui/table.tsx";
import { Badge } from "../ui/text.tsx";
import { toast, toastFailure } from "../ui/toasts.tsx";
import { decisionFor, type Verdict } from "./decisions.ts";
import { displaces } from "./rivals.tsx";
import { Claim, ClaimLink } from "./summary.tsx";

type Origin = { crawlId: string } | { sourceId: string };

const VERBS = { approved: "Approve", rejected: "Reject" } as const;

/** The facts that wait, of a crawl or a source, each beside its passage. */
export function Proposals({ from }: { from: Origin }) {
  const { isAdmin } = useSession();
  const { query, paging } = usePaged("GET /proposals", from);
  // The dialog holds on to the count that it was opened for, while a crawl may propose more.
  const [deciding, setDeciding] = useState<{ status: keyof typeof VERBS; total: number }>();
  return (
    <Loaded query={query}>
      {({ proposals, total }) => (
        <Section
          title="Proposed facts"
          about={total > 0 && `${count(total, "fact")} waiting. None is served until it is approved.`}
          actions={
            isAdmin &&
            total > 0 && (
              <>
                <Button tone="primary" icon={Check} onClick={() => setDeciding({ status: "approved", total })}>
                  Approve all
                </Button>
                <Button icon={X} onClick={() => setDeciding({ status: "rejected", total })}>
                  Reject all
                </Button>
              </>
            )
          }
        >
          <Table
            rows={proposals}
            keyOf={({ correction }) => correction.correctionId}
            columns={[
              { title: "Fact and passage", kind: "main", cell: (proposal) => <Beside of={proposal} /> },
              isAdmin && { title: "Decision", kind: "actions", cell: ({ correction }) => <Decide on={correction} /> },
            ]}
            empty={<p class="padded muted">No proposed fact waits for review.</p>}
            {...{ paging, total }}
          />
          {deciding && <DecideAll from={from} {...deciding} onClose={() => setDeciding(undefined)} />}
        </Section>
      )}
    </Loaded>
  );
}

/** On a correction's own page, where it came from. */
export function ProposedFrom({ of: { correctionId } }: { of: Correction }) {
  const [proposal] = useRead("GET /proposals", { correctionId, status: "all" }).data?.proposals ?? [];
  if (!proposal) return null;
  return (
    <Section title="Passage" about="Errata proposed this fact from these words of its source.">
      <Passage of={proposal} />
    </Section>
  );
}

function Beside({ of: proposal }: { of: Proposal }) {
  const { correction, rivals } = proposal;
  const displaced = rivals.find(displaces);
  return (
    <div class="columns top proposal">
      <div class="lines">
        <ClaimLink to={correction} />
        {displaced && (
          <>
            <p>
              <Badge tone="warn">Approving it replaces</Badge>
            </p>
            <Claim of={displaced} size="line" />
          </>
        )}
      </div>
      <Passage of={proposal} />
    </div>
  );
}

function Passage({ of: { heading, passage, correction } }: { of: Proposal }) {
  return (
    <blockquote class="passage lines" dir="auto">
      {heading && <strong>{heading}</strong>}
      <p>{passage}</p>
      <small class="clipped">{correction.sourceRef}</small>
    </blockquote>
  );
}

function Decide({ on: correction }: { on: Correction }) {
  const { by } = useSession();
  const decide = useWrite((api, verdict: Verdict) => decisionFor(correction, verdict).send(api, correction, { by }), {
    onError: toastFailure,
    waitFor: "GET /proposals",
  });
  return (
    <div class="row">
      <IconButton label="Approve" icon={Check} disabled={decide.isPending} onClick={() => decide.mutate("yes")} />
      <IconButton label="Reject" icon={X} disabled={decide.isPending} onClick={() => decide.mutate("no")} />
    </div>
  );
}

interface DecideAllProps {
  from: Origin;
  status: keyof typeof VERBS;
  total: number;
  onClose: () => void;
}

function DecideAll({ from, status, total, onClose }: DecideAllProps) {
  const { by } = useSession();
  async function decideAll(api: Errata) {
    const { decided, refused } = await api.decideProposals((await api.proposals(from)).slice(0, total), { status, by });
    const left = refused.length > 0 ? ` ${count(refused.length, "other needs", "others need")} a closer look.` : "";
    toast(`${count(decided.length, "fact")} ${status}.${left}`);
  }
  return (
    <FormDialog
      title={`${VERBS[status]} ${count(total, "fact")}?`}
      action={VERBS[status]}
      danger={status === "rejected"}
      write={decideAll}
      waitFor="GET /proposals"
      onClose={onClose}
    >
      <p class="muted">
        {status === "approved"
          ? "They go into service at once, and block answers that contradict them. One that would replace a correction goes on waiting."
          : "Their passages will not be proposed again."}
      </p>
    </FormDialog>
  );
}
