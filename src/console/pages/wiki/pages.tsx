import { Folder } from "lucide-preact";
import { Link } from "wouter-preact";
import { usePaged } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { TextFilter, useFilter } from "../../ui/filters.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Badge, Time } from "../../ui/text.tsx";
import { type InVault, pageHref } from "./address.ts";
import { PageView } from "./page.tsx";

export function Pages({ vaultId }: InVault) {
  const [path] = useFilter("page");
  return path ? <PageView vaultId={vaultId} path={path} /> : <PageList vaultId={vaultId} />;
}

function PageList({ vaultId }: InVault) {
  const [folder] = useFilter("folder");
  const { isAdmin: allSubjects } = useSession();
  const { query, paging } = usePaged("GET /vaults/:vaultId/pages", {
    vaultId,
    folder: folder.replace(/\/$/, ""),
    allSubjects,
  });
  return (
    <>
      <div class="row">
        <TextFilter name="folder" label="Folder" icon={Folder} />
      </div>
      <Loaded query={query}>
        {({ pages }) => (
          <Table
            rows={pages}
            keyOf={(page) => page.path}
            paging={paging}
            columns={[
              {
                title: "Page",
                kind: "main",
                cell: ({ path, title }) => (
                  <Link href={pageHref(vaultId, path)} className="plain lines">
                    <strong class="clipped">{title}</strong>
                    <small class="clipped">{path}</small>
                  </Link>
                ),
              },
              { title: "State", cell: (page) => page.correctedBy.length > 0 && <Badge tone="warn">Overruled</Badge> },
              { title: "Type", cell: (page) => <bdi>{page.type}</bdi> },
              { title: "Version", kind: "number", cell: (page) => page.version },
              { title: "Changed", cell: (page) => <Time at={page.updatedAt} /> },
            ]}
            empty={<p class="padded muted">No pages.</p>}
          />
        )}
      </Loaded>
    </>
  );
}
