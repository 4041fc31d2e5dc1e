import type { Reply } from "errata/client";
import { useRead } from "../api/queries.ts";
import { Section } from "../ui/layout.tsx";
import { Patch } from "../ui/patch.tsx";
import { Loaded } from "../ui/states.tsx";
import { Time } from "../ui/text.tsx";

type Change = NonNullable<Reply<"GET /corrections/:id/source-change">["change"]>;

export function SourceChangeOf({ id }: { id: string }) {
  const query = useRead("GET /corrections/:id/source-change", { id });
  return <Loaded query={query}>{({ change }) => change && <SourceChange change={change} />}</Loaded>;
}

export function SourceChange({ change: { diff, fromHash, toHash, changedAt } }: { change: Change }) {
  return (
    <Section
      title="What changed in the source"
      actions={
        changedAt && (
          <small>
            <Time at={changedAt} />
          </small>
        )
      }
    >
      {diff ? (
        <Patch of={diff} />
      ) : (
        <p class="muted">
          It went from version <code>{fromHash}</code> to <code>{toHash}</code>. There are no texts to compare.
        </p>
      )}
    </Section>
  );
}
