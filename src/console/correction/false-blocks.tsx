import type { Correction } from "errata/client";
import { Check } from "lucide-preact";
import { usePaged, useWrite } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { Button } from "../ui/button.tsx";
import { count } from "../ui/format.ts";
import { Section } from "../ui/layout.tsx";
import { Loaded } from "../ui/states.tsx";
import { Pager } from "../ui/table.tsx";
import { Badge, Facts, Time } from "../ui/text.tsx";
import { toast, toastFailure } from "../ui/toasts.tsx";

export function FalseBlocks({ of: { correctionId: id, falseBlockCount } }: { of: Correction }) {
  const { isAdmin } = useSession();
  const { query, paging } = usePaged("GET /corrections/:id/false-blocks", { id });
  return (
    <Section title="False blocks" about={`Apps say that it blocked ${count(falseBlockCount, "good answer")}.`}>
      <Loaded query={query}>
        {({ falseBlocks }) =>
          falseBlocks.length > 0 && (
            <div>
              <ul class="items">
                {falseBlocks.map(({ checkId, query, answer, reason, app, checkedAt, settledAt }) => (
                  <li key={checkId}>
                    <Facts of={{ Question: query, Answer: answer ?? "No longer kept", Reason: reason, App: app }} />
                    <small>
                      <Time at={checkedAt} />
                    </small>
                    {settledAt && <Badge tone="good">Made an example</Badge>}
                    {!settledAt && answer !== null && isAdmin && <LetPass id={id} checkId={checkId} />}
                  </li>
                ))}
              </ul>
              <Pager paging={paging} shown={falseBlocks.length} />
            </div>
          )
        }
      </Loaded>
    </Section>
  );
}

function LetPass({ id, checkId }: { id: string; checkId: string }) {
  const { by } = useSession();
  const settle = useWrite(
    async (api) => {
      await api.addExample(id, { checkId, by });
      toast("It is an example now, and passes.");
    },
    { onError: toastFailure, waitFor: "GET /corrections/:id/false-blocks" },
  );
  return (
    <Button icon={Check} busy={settle.isPending} onClick={() => settle.mutate()}>
      Let it pass
    </Button>
  );
}
