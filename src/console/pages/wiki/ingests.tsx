import type { Reply } from "errata/client";
import { Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { usePaged } from "../../api/queries.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input, Tabs, TextArea } from "../../ui/fields.tsx";
import { sentence } from "../../ui/format.ts";
import { Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Badge, Time } from "../../ui/text.tsx";
import { draftHref, type InVault } from "./address.ts";

type Ingest = Reply<"GET /vaults/:vaultId/ingests/:ingestId">;

const TONES = { running: "info", drafted: "good", applied: "good", rejected: "warn", failed: "bad" } as const;
const ORIGINS = { url: "Fetch a URL", content: "Paste its text" };

/** Ingests run in the background. */
const WATCHING = { refetchInterval: 2000 };

function progressOf({ status, step, parts, partsDone }: Ingest): string {
  if (status !== "running") return sentence(status);
  return parts > 1 ? `${sentence(step)}: ${partsDone} of ${parts} parts` : sentence(step);
}

export function Ingests({ vaultId }: InVault) {
  const { query, paging } = usePaged("GET /vaults/:vaultId/ingests", { vaultId }, WATCHING);
  const [adding, setAdding] = useState(false);
  return (
    <>
      <div class="row">
        <Button tone="primary" icon={Plus} onClick={() => setAdding(true)}>
          Ingest a source
        </Button>
      </div>
      <Loaded query={query}>
        {({ ingests }) => (
          <Table
            rows={ingests}
            keyOf={(ingest) => ingest.ingestId}
            paging={paging}
            columns={[
              {
                title: "Source",
                kind: "main",
                cell: ({ title, ref, reason }) => (
                  <div class="lines">
                    <strong class="clipped">{title ?? ref}</strong>
                    <small>{reason ?? ref}</small>
                  </div>
                ),
              },
              { title: "Status", cell: (ingest) => <Badge tone={TONES[ingest.status]}>{progressOf(ingest)}</Badge> },
              {
                title: "Draft",
                cell: ({ draftId }) => draftId && <Link href={draftHref(vaultId, draftId)}>Review</Link>,
              },
              { title: "Started", cell: (ingest) => <Time at={ingest.createdAt} /> },
            ]}
            empty={<p class="padded muted">Nothing has been ingested.</p>}
          />
        )}
      </Loaded>
      {adding && <StartIngest vaultId={vaultId} onClose={() => setAdding(false)} />}
    </>
  );
}

function StartIngest({ vaultId, onClose }: InVault & { onClose: () => void }) {
  const [origin, setOrigin] = useState<keyof typeof ORIGINS>("url");
  return (
    <FormDialog
      wide
      title="Ingest a source"
      action="Start"
      write={(api, values) =>
        api.call("POST /vaults/:vaultId/ingest", {
          vaultId,
          [origin]: values.exact(origin),
          title: values.text("title"),
          emphasis: values.text("emphasis"),
        })
      }
      onClose={onClose}
    >
      <Tabs label="Where it comes from" options={ORIGINS} value={origin} onChange={setOrigin} />
      {origin === "url" ? (
        <Input label="URL" name="url" type="url" required />
      ) : (
        <TextArea label="Text" name="content" required rows={8} />
      )}
      <div class="columns">
        <Input label="Title" name="title" />
        <Input label="Emphasis" name="emphasis" hint="What a chat model should attend to." />
      </div>
    </FormDialog>
  );
}
