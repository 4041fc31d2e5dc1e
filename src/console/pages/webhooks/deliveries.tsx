import { Send } from "lucide-preact";
import { Link } from "wouter-preact";
import { usePaged, useWrite } from "../../api/queries.ts";
import { Button } from "../../ui/button.tsx";
import { sentence } from "../../ui/format.ts";
import { Page } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Badge, Time } from "../../ui/text.tsx";
import { toast, toastFailure } from "../../ui/toasts.tsx";

const TONES = { pending: undefined, delivered: "good", failed: "bad" } as const;
const WATCHING = { refetchInterval: 3000 };
const SENDING = { onSuccess: () => toast("It is on its way."), onError: toastFailure };

export function Deliveries({ webhookId }: { webhookId: string }) {
  const { query, paging } = usePaged("GET /webhooks/:webhookId/deliveries", { webhookId }, WATCHING);
  const ping = useWrite((api) => api.call("POST /webhooks/:webhookId/ping", { webhookId }), SENDING);
  const resend = useWrite(
    (api, deliveryId: string) =>
      api.call("POST /webhooks/:webhookId/deliveries/:deliveryId/redeliver", { webhookId, deliveryId }),
    SENDING,
  );
  return (
    <Page
      title="Deliveries"
      about={
        <>
          <Link href="/webhooks">Webhooks</Link> / <code>{webhookId}</code>
        </>
      }
      actions={
        <Button icon={Send} busy={ping.isPending} onClick={() => ping.mutate()}>
          Send a test
        </Button>
      }
    >
      <Loaded query={query}>
        {({ deliveries }) => (
          <Table
            rows={deliveries}
            keyOf={(delivery) => delivery.deliveryId}
            paging={paging}
            empty={<Empty icon={Send} title="Nothing has been sent yet" />}
            columns={[
              {
                title: "Event",
                kind: "main",
                cell: ({ type, attempts }) => {
                  const last = attempts.at(-1);
                  return (
                    <div class="lines">
                      <strong>{type}</strong>
                      {last && (
                        <small>{last.error ?? `Answered ${last.responseStatus} in ${last.durationMs} ms`}</small>
                      )}
                    </div>
                  );
                },
              },
              { title: "Status", cell: ({ status }) => <Badge tone={TONES[status]}>{sentence(status)}</Badge> },
              { title: "Attempts", kind: "number", cell: ({ attempts }) => attempts.length },
              { title: "Next attempt", cell: ({ nextAttemptAt }) => nextAttemptAt && <Time at={nextAttemptAt} /> },
              { title: "Created", cell: ({ createdAt }) => <Time at={createdAt} /> },
              {
                title: "Actions",
                kind: "actions",
                cell: ({ deliveryId }) => <Button onClick={() => resend.mutate(deliveryId)}>Send again</Button>,
              },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}
