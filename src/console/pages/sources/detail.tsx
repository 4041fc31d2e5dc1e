import { ListChecks, Pencil, Trash } from "lucide-preact";
import { useState } from "preact/hooks";
import { Link, useLocation } from "wouter-preact";
import { useRead } from "../../api/queries.ts";
import { Proposals } from "../../correction/proposals.tsx";
import { SourceChange } from "../../correction/source-change.tsx";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input } from "../../ui/fields.tsx";
import { KNOWN_DOMAINS } from "../../ui/filters.tsx";
import { count, dateTime, number } from "../../ui/format.ts";
import { Page, Section } from "../../ui/layout.tsx";
import { Loaded, Notice } from "../../ui/states.tsx";
import { Facts, Tags } from "../../ui/text.tsx";
import { toast } from "../../ui/toasts.tsx";
import { PutSource } from "./form.tsx";
import { Health } from "./health.tsx";

const MAX_TEXT_SHOWN = 20_000;

export function SourcePage({ sourceId }: { sourceId: string }) {
  const query = useRead("GET /sources/:sourceId", { sourceId });
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<"update" | "propose" | "delete">();
  const close = () => setDialog(undefined);
  return (
    <Page
      title="Source"
      about={
        <>
          <Link href="/sources">Sources</Link> / {query.data?.ref}
        </>
      }
      actions={
        query.data && (
          <>
            <Button icon={Pencil} onClick={() => setDialog("update")}>
              Update
            </Button>
            {query.data.text && (
              <Button icon={ListChecks} onClick={() => setDialog("propose")}>
                Propose facts
              </Button>
            )}
            <Button icon={Trash} onClick={() => setDialog("delete")}>
              Stop tracking
            </Button>
          </>
        )
      }
    >
      <Loaded query={query}>
        {(source) => (
          <div class="card padded evidence">
            {source.failingSince && (
              <Notice tone="bad" title={`Failing since ${dateTime(source.failingSince)}`}>
                {source.error}
              </Notice>
            )}
            <Facts
              of={{
                Health: <Health of={source} />,
                URL: source.url,
                Fetched: source.intervalSeconds && `Every ${count(source.intervalSeconds, "second")}`,
                "Last seen": source.lastSuccessAt && dateTime(source.lastSuccessAt),
                Version: source.hash && <code>{source.hash}</code>,
                Domains: source.domains ? <Tags items={source.domains} /> : "All",
                Corrections: number(source.correctionCount),
              }}
            />
            {source.text && <Proposals from={{ sourceId }} />}
            {source.lastChange && <SourceChange change={source.lastChange} />}
            {source.text && (
              <Section title="Text" about={source.text.length > MAX_TEXT_SHOWN && "Its beginning."}>
                <pre>{source.text.slice(0, MAX_TEXT_SHOWN)}</pre>
              </Section>
            )}
          </div>
        )}
      </Loaded>
      {dialog === "update" && <PutSource source={query.data} onClose={close} />}
      {dialog === "propose" && <Propose sourceId={sourceId} onClose={close} />}
      {dialog === "delete" && (
        <FormDialog
          title="Stop tracking this source?"
          action="Stop tracking"
          danger
          write={(api) => api.call("DELETE /sources/:sourceId", { sourceId })}
          onDone={() => navigate("/sources")}
          onClose={close}
        >
          <p class="muted">The corrections that cite it stay as they are, and are no longer held when it changes.</p>
        </FormDialog>
      )}
    </Page>
  );
}

/** A chat model may take minutes over a long source. */
const PATIENTLY = { timeoutMs: 600_000 };

function Propose({ sourceId, onClose }: { sourceId: string; onClose: () => void }) {
  return (
    <FormDialog
      title="Propose facts from this source"
      action="Propose"
      write={(api, values) => {
        const wanted = { sourceId, domain: values.text("domain"), maxFacts: values.number("maxFacts") };
        return api.call("POST /sources/:sourceId/proposals", wanted, PATIENTLY);
      }}
      onDone={({ correctionIds, hasMore }) =>
        toast(`Proposed ${count(correctionIds.length, "fact")}.${hasMore ? " A higher limit may find more." : ""}`)
      }
      waitFor="GET /proposals"
      onClose={onClose}
    >
      <Input label="Domain" name="domain" list={KNOWN_DOMAINS} />
      <Input label="Most facts" name="maxFacts" type="number" min={1} max={500} hint="20 if left empty." />
    </FormDialog>
  );
}
