import "./corrections.css";
import { Link } from "wouter-preact";
import { useRead } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { Actions } from "../../correction/actions.tsx";
import { Evidence } from "../../correction/evidence.tsx";
import { kindOf, Status } from "../../correction/summary.tsx";
import { Page } from "../../ui/layout.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Tags } from "../../ui/text.tsx";
import { History } from "./history.tsx";
import { Timeline } from "./timeline.tsx";
import { Use } from "./use.tsx";

export function CorrectionPage({ id }: { id: string }) {
  const { isAdmin } = useSession();
  const query = useRead("GET /corrections/:id", { id });
  const rivals = useRead("GET /corrections/:id/rivals", { id });
  const correction = query.data;
  return (
    <Page
      title={correction ? kindOf(correction) : "Correction"}
      about={
        <span class="row">
          <Link href="/corrections">Corrections</Link> / <code>{id}</code>
          {correction && (
            <>
              <Status of={correction} />
              <Tags items={[correction.domain, `version ${correction.version}`]} />
            </>
          )}
        </span>
      }
      actions={isAdmin && correction && <Actions on={correction} shownBy="GET /corrections/:id" />}
    >
      <Loaded query={query}>
        {(correction) => (
          <div class="record">
            <div class="card padded">
              <Evidence correction={correction} rivals={rivals.data?.rivals ?? []} />
            </div>
            <div class="stack">
              <Timeline id={id} />
              <Use id={id} />
              <History id={id} />
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
