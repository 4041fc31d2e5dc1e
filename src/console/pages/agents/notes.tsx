import type { Reply } from "errata/client";
import { Search } from "lucide-preact";
import { type Paging, usePaged, useRead } from "../../api/queries.ts";
import { CorrectedBy } from "../../correction/corrected-by.tsx";
import { TextFilter, useFilter } from "../../ui/filters.tsx";
import { Section } from "../../ui/layout.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Prose, Time } from "../../ui/text.tsx";

type Note = Reply<"GET /agents/:agent/archive">["notes"][number];

export function Notes({ agent, subject }: { agent: string; subject: string }) {
  const [query] = useFilter("recall");
  const isRecalling = query.trim() !== "";
  const listed = usePaged("GET /agents/:agent/archive", { agent, subject }, { enabled: !isRecalling });
  const recalled = useRead("POST /agents/:agent/recall", { agent, subject, query }, { enabled: isRecalling });
  return (
    <Section
      title="Notes"
      about={isRecalling ? "Best first." : "Newest first."}
      actions={<TextFilter name="recall" label="Recall" icon={Search} />}
    >
      {isRecalling ? (
        <Loaded query={recalled}>{({ hits }) => <NoteTable notes={hits} />}</Loaded>
      ) : (
        <Loaded query={listed.query}>{({ notes }) => <NoteTable notes={notes} paging={listed.paging} />}</Loaded>
      )}
    </Section>
  );
}

function NoteTable({ notes, paging }: { notes: readonly Note[]; paging?: Paging }) {
  return (
    <Table
      rows={notes}
      keyOf={(note) => note.id}
      paging={paging}
      columns={[
        {
          title: "Note",
          kind: "main",
          cell: ({ text, meta, correctedBy }) => (
            <div class="lines">
              <Prose text={text} />
              {Object.keys(meta).length > 0 && <small class="clipped">{JSON.stringify(meta)}</small>}
              <CorrectedBy ids={correctedBy} />
            </div>
          ),
        },
        { title: "Subject", cell: (note) => <bdi>{note.subject}</bdi> },
        { title: "Written", cell: (note) => <Time at={note.createdAt} /> },
      ]}
      empty={<p class="padded muted">No notes.</p>}
    />
  );
}
