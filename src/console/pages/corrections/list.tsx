import { Download, Plus, Search, SearchX, SpellCheck, Upload } from "lucide-preact";
import { useState } from "preact/hooks";
import { usePaged } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { AddCorrection } from "../../correction/form.tsx";
import { ClaimLink, Reach, Status } from "../../correction/summary.tsx";
import { Button } from "../../ui/button.tsx";
import { Tabs } from "../../ui/fields.tsx";
import { DomainFilter, TextFilter, useChoice, useFilter } from "../../ui/filters.tsx";
import { count } from "../../ui/format.ts";
import { Page } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Time } from "../../ui/text.tsx";
import { ExportFile } from "./export.tsx";
import { ImportFile } from "./import.tsx";

const STATUSES = {
  "": "All",
  active: "Active",
  scheduled: "Scheduled",
  suggested: "Suggested",
  validated: "Validated",
  quarantined: "Quarantined",
  deprecated: "Deprecated",
};

const KINDS = { "": "Any kind", fact: "Facts", rule: "Rules" };

export function CorrectionList() {
  const { isAdmin } = useSession();
  const [keyword] = useFilter("search");
  const [domain] = useFilter("domain");
  const statuses = useChoice("status", STATUSES, "");
  const kinds = useChoice("kind", KINDS, "");
  const kind = kinds.value || undefined;
  const status = statuses.value === "scheduled" ? "active" : statuses.value || undefined;
  const standing = statuses.value === "scheduled" ? "scheduled" : "any";
  const { query, paging } = usePaged("GET /corrections", { keyword, domain, kind, status, standing, order: "newest" });
  const [dialog, setDialog] = useState<"add" | "import" | "export">();
  const close = () => setDialog(undefined);
  const filtered = Boolean(keyword || domain || kind || status);

  const empty = filtered ? (
    <Empty icon={SearchX} title="No correction matches">
      <p>Search finds exact text, in any letter case. The playground finds by meaning, as your apps do.</p>
    </Empty>
  ) : (
    <Empty icon={SpellCheck} title="No corrections yet">
      <p>
        Add a fact or a rule, or correct a wrong answer, and every app gets it. To look around first, run{" "}
        <code>errata demo</code>.
      </p>
      <Button onClick={() => setDialog("add")}>Add the first one</Button>
    </Empty>
  );

  return (
    <Page
      title="Corrections"
      about={
        query.data
          ? `${count(query.data.total, "correction")}${filtered ? " found" : ""}, newest first.`
          : "Newest first."
      }
      actions={
        <>
          {isAdmin && (
            <>
              <Button icon={Upload} onClick={() => setDialog("import")}>
                Import
              </Button>
              <Button icon={Download} onClick={() => setDialog("export")}>
                Export
              </Button>
            </>
          )}
          <Button tone="primary" icon={Plus} onClick={() => setDialog("add")}>
            Add
          </Button>
        </>
      }
    >
      <div class="row">
        <TextFilter name="search" label="Search" icon={Search} />
        <DomainFilter />
        <Tabs label="Status" {...statuses} />
        <Tabs label="Kind" {...kinds} />
      </div>
      <Loaded query={query}>
        {({ corrections, total }) => (
          <Table
            rows={corrections}
            keyOf={(row) => row.correctionId}
            columns={[
              { title: "Correction", kind: "main", cell: (row) => <ClaimLink to={row} /> },
              { title: "Status", cell: (row) => <Status of={row} /> },
              { title: "Applies to", cell: (row) => <Reach of={row} /> },
              { title: "Added", cell: (row) => <Time at={row.submittedAt} /> },
            ]}
            {...{ empty, paging, total }}
          />
        )}
      </Loaded>
      {dialog === "add" && <AddCorrection draft={{ domain }} onClose={close} />}
      {dialog === "import" && <ImportFile onClose={close} />}
      {dialog === "export" && <ExportFile domain={domain} status={status} onClose={close} />}
    </Page>
  );
}
