import type { Reply } from "errata/client";
import { Pencil } from "lucide-preact";
import { useState } from "preact/hooks";
import { Link, useLocation } from "wouter-preact";
import { useRead } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { CorrectedBy } from "../../correction/corrected-by.tsx";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextArea } from "../../ui/fields.tsx";
import { Section } from "../../ui/layout.tsx";
import { Loaded } from "../../ui/states.tsx";
import { draftHref, type InVault, pageHref } from "./address.ts";
import { Markdown } from "./markdown.tsx";

type StoredPage = Reply<"GET /vaults/:vaultId/pages/:path{.+}">;

export function PageView({ vaultId, path }: InVault & { path: string }) {
  const { isAdmin: allSubjects } = useSession();
  const query = useRead("GET /vaults/:vaultId/pages/:path{.+}", { vaultId, path, allSubjects });
  const edges = useRead("GET /vaults/:vaultId/graph", { vaultId, around: path, allSubjects }).data?.edges ?? [];
  const [editing, setEditing] = useState<StoredPage>();
  return (
    <Loaded query={query}>
      {(page) => {
        const backlinks = edges.filter(({ to }) => to === page.path);
        const hrefOf = (target: string) => {
          const link = edges.find(({ from, targets }) => from === page.path && targets.includes(target));
          return link && pageHref(vaultId, link.to);
        };
        return (
          <>
            <Section
              card
              title={page.title}
              about={`${page.path}, version ${page.version}`}
              actions={
                <Button icon={Pencil} onClick={() => setEditing(page)}>
                  Edit
                </Button>
              }
            >
              <CorrectedBy ids={page.correctedBy} />
              <Markdown of={page.content} hrefOf={hrefOf} />
            </Section>
            {backlinks.length > 0 && (
              <Section title="Linked from">
                <div class="row">
                  {backlinks.map(({ from }) => (
                    <Link key={from} href={pageHref(vaultId, from)}>
                      {from}
                    </Link>
                  ))}
                </div>
              </Section>
            )}
            {editing && <EditPage vaultId={vaultId} page={editing} onClose={() => setEditing(undefined)} />}
          </>
        );
      }}
    </Loaded>
  );
}

function EditPage({ vaultId, page, onClose }: InVault & { page: StoredPage; onClose: () => void }) {
  const { isAdmin } = useSession();
  const [, navigate] = useLocation();
  const { path, content, version } = page;
  return (
    <FormDialog
      wide
      title={`Edit ${path}`}
      action={isAdmin ? "Save" : "Propose"}
      write={(api, values) =>
        api.call("PUT /vaults/:vaultId/pages/:path{.+}", {
          vaultId,
          path,
          content: values.isChanged("content") ? values.exact("content") : content,
          baseVersion: version,
          subject: page.subject ?? undefined,
        })
      }
      onDone={({ draftId }) => draftId && navigate(draftHref(vaultId, draftId))}
      onClose={onClose}
    >
      <TextArea label="Markdown" name="content" rows={18} defaultValue={content} />
    </FormDialog>
  );
}
