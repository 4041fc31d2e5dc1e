import "./queue.css";
import { CheckCheck, Keyboard } from "lucide-preact";
import { useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { usePaged, useRead } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { IconButton } from "../../ui/button.tsx";
import { DomainFilter, useFilter } from "../../ui/filters.tsx";
import { compact, number } from "../../ui/format.ts";
import { useHotkeys } from "../../ui/hotkeys.ts";
import { Page } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Badge } from "../../ui/text.tsx";
import { Desk } from "./desk.tsx";
import { Shortcuts } from "./shortcuts.tsx";

const RECOUNT_MS = 30_000;

export function Queue() {
  const { isAdmin } = useSession();
  const [domain] = useFilter("domain");
  const { query, paging } = usePaged("GET /reviews", { domain });
  const [helping, setHelping] = useState(false);
  useHotkeys({ "?": () => setHelping(true) });

  const total = query.data?.total;
  const waiting = total ? `${number(total)} waiting, oldest first.` : "What waits for a reviewer, oldest first.";
  return (
    <Page
      title="Queue"
      about={isAdmin ? waiting : `${waiting} Deciding needs an admin's key.`}
      actions={
        <>
          <DomainFilter />
          <IconButton label="Keyboard shortcuts" icon={Keyboard} onClick={() => setHelping(true)} />
        </>
      }
    >
      <Loaded query={query}>
        {({ reviews, total }) =>
          total > 0 ? (
            <Desk reviews={reviews} total={total} paging={paging} loading={query.isPlaceholderData} />
          ) : (
            <div class="card">
              <Empty icon={CheckCheck} title={domain ? "Nothing waits in this domain" : "Nothing waits for review"}>
                <p>
                  Customers' suggestions arrive here, and so do corrections that expire, conflict or lose their source.
                </p>
                <Link href="/corrections" className="button">
                  See the corrections
                </Link>
              </Empty>
            </div>
          )
        }
      </Loaded>
      {helping && <Shortcuts onClose={() => setHelping(false)} />}
    </Page>
  );
}

export function QueueLength() {
  const { data } = useRead("GET /reviews", { limit: 1 }, { refetchInterval: RECOUNT_MS });
  return data?.total ? <Badge tone="info">{compact(data.total)}</Badge> : null;
}
