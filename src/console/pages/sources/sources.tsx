import { FileText, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { Link, Route, Switch } from "wouter-preact";
import { usePaged } from "../../api/queries.ts";
import { Button } from "../../ui/button.tsx";
import { number } from "../../ui/format.ts";
import { Page } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Time } from "../../ui/text.tsx";
import { SourcePage } from "./detail.tsx";
import { PutSource } from "./form.tsx";
import { Health, WATCHING } from "./health.tsx";

export function Sources() {
  return (
    <Switch>
      <Route path="/sources/:sourceId">{({ sourceId }) => <SourcePage sourceId={sourceId} />}</Route>
      <Route component={SourceList} />
    </Switch>
  );
}

function SourceList() {
  const { query, paging } = usePaged("GET /sources", {}, WATCHING);
  const [adding, setAdding] = useState(false);
  return (
    <Page
      title="Sources"
      about="When one changes, the corrections that cite it are held for review."
      actions={
        <Button tone="primary" icon={Plus} onClick={() => setAdding(true)}>
          Track a source
        </Button>
      }
    >
      <Loaded query={query}>
        {({ sources }) => (
          <Table
            rows={sources}
            keyOf={(source) => source.sourceId}
            paging={paging}
            columns={[
              {
                title: "Source",
                kind: "main",
                cell: ({ sourceId, ref, url, error }) => (
                  <Link href={`/sources/${sourceId}`} className="plain lines">
                    <strong class="clipped">{ref}</strong>
                    <small class="clipped">{error ?? url ?? "Pushed by an app"}</small>
                  </Link>
                ),
              },
              { title: "Health", cell: (source) => <Health of={source} /> },
              { title: "Corrections", kind: "number", cell: (source) => number(source.correctionCount) },
              { title: "Changed", cell: ({ changedAt }) => (changedAt ? <Time at={changedAt} /> : "Never") },
              { title: "Last seen", cell: ({ lastSuccessAt: at }) => (at ? <Time at={at} /> : "Never") },
            ]}
            empty={
              <Empty icon={FileText} title="No sources are tracked">
                <p>Give a page's URL or a document's text, and a correction cannot outlive what it was based on.</p>
              </Empty>
            }
          />
        )}
      </Loaded>
      {adding && <PutSource onClose={() => setAdding(false)} />}
    </Page>
  );
}
