import type { Correction } from "errata/client";
import { usePaged } from "../api/queries.ts";
import { count } from "../ui/format.ts";
import { Section } from "../ui/layout.tsx";
import { Loaded } from "../ui/states.tsx";
import { Pager } from "../ui/table.tsx";
import { Facts, Time } from "../ui/text.tsx";

export function FalseBlocks({ of: { correctionId: id, falseBlockCount } }: { of: Correction }) {
  const { query, paging } = usePaged("GET /corrections/:id/false-blocks", { id });
  return (
    <Section title="False blocks" about={`Apps say that it blocked ${count(falseBlockCount, "good answer")}.`}>
      <Loaded query={query}>
        {({ falseBlocks }) =>
          falseBlocks.length > 0 && (
            <div>
              <ul class="items">
                {falseBlocks.map(({ checkId, query, answer, reason, app, checkedAt }) => (
                  <li key={checkId}>
                    <Facts of={{ Question: query, Answer: answer ?? "No longer kept", Reason: reason, App: app }} />
                    <small>
                      <Time at={checkedAt} />
                    </small>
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
