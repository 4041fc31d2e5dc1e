import type { Reply } from "errata/client";
import { Plus, Webhook as WebhookIcon } from "lucide-preact";
import { useState } from "preact/hooks";
import { Link, Route, Switch } from "wouter-preact";
import { usePaged, useWrite } from "../../api/queries.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input } from "../../ui/fields.tsx";
import { Page } from "../../ui/layout.tsx";
import { SecretDialog } from "../../ui/secret.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Badge, Tags, Time } from "../../ui/text.tsx";
import { toast, toastFailure } from "../../ui/toasts.tsx";
import { Deliveries } from "./deliveries.tsx";
import { RotateSecret } from "./rotate.tsx";

type Webhook = Reply<"GET /webhooks">["webhooks"][number];
type EventType = NonNullable<Webhook["events"]>[number];

const EVENTS: Record<EventType, string> = {
  "correction.suggested": "A correction is suggested",
  "correction.activated": "A correction goes into service",
  "correction.quarantined": "A correction is held",
  "source.failing": "A source cannot be fetched",
  "crawl.failed": "A crawl fails",
  "review.overdue": "The queue has waited too long",
  "draft.created": "A wiki draft is proposed",
  "draft.approved": "A wiki draft is approved",
  "draft.rejected": "A wiki draft is rejected",
};

export function Webhooks() {
  return (
    <Switch>
      <Route path="/webhooks/:webhookId">{({ webhookId }) => <Deliveries webhookId={webhookId} />}</Route>
      <Route component={WebhookList} />
    </Switch>
  );
}

function WebhookList() {
  const { query, paging } = usePaged("GET /webhooks", {});
  const [adding, setAdding] = useState(false);
  const [secret, setSecret] = useState<string>();
  const [deleting, setDeleting] = useState<Webhook>();
  const [rotating, setRotating] = useState<string>();
  const enable = useWrite((api, webhookId: string) => api.call("POST /webhooks/:webhookId/enable", { webhookId }), {
    onSuccess: () => toast("Enabled. What it missed is among its deliveries."),
    onError: toastFailure,
  });
  return (
    <Page
      title="Webhooks"
      about="Signed requests to your own service, so that nobody has to watch the queue."
      actions={
        <Button tone="primary" icon={Plus} onClick={() => setAdding(true)}>
          New webhook
        </Button>
      }
    >
      <Loaded query={query}>
        {({ webhooks }) => (
          <Table
            rows={webhooks}
            keyOf={(webhook) => webhook.webhookId}
            paging={paging}
            columns={[
              {
                title: "URL",
                kind: "main",
                cell: ({ url, events }) => (
                  <div class="lines">
                    <strong class="clipped">{url}</strong>
                    <small>{events?.join(", ") ?? "Every event"}</small>
                  </div>
                ),
              },
              { title: "State", cell: (webhook) => <State webhook={webhook} /> },
              { title: "Domains", cell: ({ domains }) => (domains ? <Tags items={domains} /> : "All") },
              { title: "Created", cell: ({ createdAt }) => <Time at={createdAt} /> },
              {
                title: "Actions",
                kind: "actions",
                cell: (webhook) => (
                  <div class="row">
                    {webhook.disabledAt && <Button onClick={() => enable.mutate(webhook.webhookId)}>Enable</Button>}
                    <Link href={`/webhooks/${webhook.webhookId}`} className="button">
                      Deliveries
                    </Link>
                    <Button onClick={() => setRotating(webhook.webhookId)}>Rotate secret</Button>
                    <Button onClick={() => setDeleting(webhook)}>Delete</Button>
                  </div>
                ),
              },
            ]}
            empty={
              <Empty icon={WebhookIcon} title="No webhooks">
                <p>
                  Be told when a correction is suggested or held, when a source fails, and when a review is overdue.
                </p>
              </Empty>
            }
          />
        )}
      </Loaded>
      {adding && <NewWebhook onMade={setSecret} onClose={() => setAdding(false)} />}
      {rotating && <RotateSecret webhookId={rotating} onRotated={setSecret} onClose={() => setRotating(undefined)} />}
      {secret && <SecretDialog title="The signing secret" value={secret} onClose={() => setSecret(undefined)} />}
      {deleting && (
        <FormDialog
          title="Delete this webhook?"
          action="Delete"
          danger
          write={(api) => api.call("DELETE /webhooks/:webhookId", { webhookId: deleting.webhookId })}
          onDone={() => toast("Deleted.")}
          onClose={() => setDeleting(undefined)}
        >
          <p class="muted">Nothing more is sent to {deleting.url}, and its log is deleted.</p>
        </FormDialog>
      )}
    </Page>
  );
}

function State({ webhook: { disabledAt, disabledReason } }: { webhook: Webhook }) {
  if (!disabledAt) return <Badge tone="good">Enabled</Badge>;
  return (
    <div class="lines">
      <span>
        <Badge tone="bad">Disabled</Badge> <Time at={disabledAt} />
      </span>
      <small>{disabledReason}</small>
    </div>
  );
}

function NewWebhook({ onMade, onClose }: { onMade: (secret: string) => void; onClose: () => void }) {
  return (
    <FormDialog
      title="New webhook"
      action="Add webhook"
      write={(api, values) => {
        const events = values.ticked("events") as EventType[];
        return api.call("POST /webhooks", {
          url: values.text("url") ?? "",
          // Naming none also gets those of later releases.
          events: events.length < Object.keys(EVENTS).length ? events : undefined,
          domains: values.text("domains") ? values.list("domains") : undefined,
        });
      }}
      onDone={({ secret }) => onMade(secret)}
      onClose={onClose}
    >
      <Input label="URL" name="url" type="url" required />
      <Input label="Domains" name="domains" hint="With commas. Blank: all." />
      <fieldset class="lines" aria-label="Events">
        {Object.entries(EVENTS).map(([type, label]) => (
          <Input key={type} label={label} type="checkbox" name="events" value={type} defaultChecked />
        ))}
      </fieldset>
    </FormDialog>
  );
}
