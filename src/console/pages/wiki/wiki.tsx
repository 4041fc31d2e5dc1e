import { BookOpen, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { Link, Route, Switch, useLocation } from "wouter-preact";
import { usePaged } from "../../api/queries.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input, Select } from "../../ui/fields.tsx";
import { Page } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Tags, Time } from "../../ui/text.tsx";
import { VaultPage } from "./vault.tsx";

const PACKS = { personal: "Personal", research: "Research", "data-catalog": "Data catalog" };

export function Wiki() {
  return (
    <Switch>
      <Route path="/wiki/:vaultId">{({ vaultId }) => <VaultPage vaultId={vaultId} />}</Route>
      <Route component={VaultList} />
    </Switch>
  );
}

function VaultList() {
  const { query, paging } = usePaged("GET /vaults", {});
  const [, navigate] = useLocation();
  const [adding, setAdding] = useState(false);
  return (
    <Page
      title="Wiki"
      about="Vaults of pages that models keep and people approve."
      actions={
        <Button tone="primary" icon={Plus} onClick={() => setAdding(true)}>
          New vault
        </Button>
      }
    >
      <Loaded query={query}>
        {({ vaults }) => (
          <Table
            rows={vaults}
            keyOf={(vault) => vault.vaultId}
            paging={paging}
            columns={[
              {
                title: "Vault",
                kind: "main",
                cell: ({ vaultId, name }) => (
                  <Link href={`/wiki/${vaultId}`} className="plain clipped">
                    <strong>{name}</strong>
                  </Link>
                ),
              },
              { title: "Pack", cell: (vault) => PACKS[vault.pack] },
              { title: "Domains", cell: ({ domains }) => (domains ? <Tags items={domains} /> : "All") },
              { title: "Made", cell: (vault) => <Time at={vault.createdAt} /> },
            ]}
            empty={<Empty icon={BookOpen} title="No vaults" />}
          />
        )}
      </Loaded>
      {adding && (
        <FormDialog
          title="New vault"
          action="Create"
          write={(api, values) =>
            api.call("POST /vaults", { name: values.exact("name"), pack: values.exact("pack") as keyof typeof PACKS })
          }
          onDone={({ vaultId }) => navigate(`/wiki/${vaultId}`)}
          onClose={() => setAdding(false)}
        >
          <Input label="Name" name="name" required />
          <Select label="Pack" name="pack" options={PACKS} hint="The kinds of page that it starts out with." />
        </FormDialog>
      )}
    </Page>
  );
}
