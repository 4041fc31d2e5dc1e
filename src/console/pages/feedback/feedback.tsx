import { MessageSquare } from "lucide-preact";
import { Link } from "wouter-preact";
import { usePaged, useWrite } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { pathOf } from "../../correction/summary.tsx";
import { Button } from "../../ui/button.tsx";
import { Tabs } from "../../ui/fields.tsx";
import { DomainFilter, useChoice, useFilter } from "../../ui/filters.tsx";
import { Page } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Tags, Time } from "../../ui/text.tsx";
import { toast, toastFailure } from "../../ui/toasts.tsx";

const STATUSES = { pending: "Pending", acknowledged: "Acknowledged", converted: "Converted", dismissed: "Dismissed" };

export function Feedback() {
  const { isAdmin } = useSession();
  const [domain] = useFilter("domain");
  const statuses = useChoice("status", STATUSES, "pending");
  const { query, paging } = usePaged("GET /feedback", { domain, status: statuses.value });
  const close = useWrite(
    (api, { id, verb }: { id: string; verb: "acknowledge" | "dismiss" }) =>
      api.call(`POST /feedback/:feedbackId/${verb}`, { feedbackId: id }),
    { onSuccess: ({ status }) => toast(`${STATUSES[status]}.`), onError: toastFailure },
  );
  return (
    <Page
      title="Feedback"
      about={
        <>
          Complaints that give no right answer, newest first. <Link href="/misses?kind=feedback">Group them</Link> to
          make corrections.
        </>
      }
      actions={<DomainFilter />}
    >
      <Tabs label="Status" {...statuses} />
      <Loaded query={query}>
        {({ feedback }) => (
          <Table
            rows={feedback}
            keyOf={(item) => item.feedbackId}
            paging={paging}
            columns={[
              {
                title: "Feedback",
                kind: "main",
                cell: ({ topic, message, convertedCorrectionId }) => (
                  <div class="lines">
                    <strong dir="auto">{topic}</strong>
                    <p class="prose" dir="auto">
                      {message}
                    </p>
                    {convertedCorrectionId && <Link href={pathOf(convertedCorrectionId)}>See its correction</Link>}
                  </div>
                ),
              },
              { title: "From", cell: (item) => <Tags items={[item.submittedBy]} /> },
              { title: "Domain", cell: (item) => <Tags items={[item.domain]} /> },
              { title: "Sent", cell: (item) => <Time at={item.submittedAt} /> },
              isAdmin && {
                title: "Actions",
                kind: "actions",
                cell: ({ feedbackId: id, status }) =>
                  status === "pending" && (
                    <div class="row">
                      <Button onClick={() => close.mutate({ id, verb: "acknowledge" })}>Acknowledge</Button>
                      <Button tone="quiet" onClick={() => close.mutate({ id, verb: "dismiss" })}>
                        Dismiss
                      </Button>
                    </div>
                  ),
              },
            ]}
            empty={
              <Empty icon={MessageSquare} title={`No ${statuses.value} feedback`}>
                <p>
                  Apps send it to <code>/v1/feedback</code>. It changes nothing that is served.
                </p>
              </Empty>
            }
          />
        )}
      </Loaded>
    </Page>
  );
}
