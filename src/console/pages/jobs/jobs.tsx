import { CheckCheck, RotateCw } from "lucide-preact";
import { usePaged, useRead, useWrite } from "../../api/queries.ts";
import { Button } from "../../ui/button.tsx";
import { Tabs } from "../../ui/fields.tsx";
import { useChoice } from "../../ui/filters.tsx";
import { compact, count, number, sentence } from "../../ui/format.ts";
import { Page } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Badge, Time } from "../../ui/text.tsx";
import { toast, toastFailure } from "../../ui/toasts.tsx";

const STATUSES = { "": "All", failed: "Failed", waiting: "Waiting", queued: "Queued", running: "Running" };
const TONES = { failed: "bad", waiting: undefined, queued: undefined, running: "info" } as const;
const WATCHING = { refetchInterval: 5000 };
const RECOUNT_MS = 60_000;

export function Jobs() {
  const statuses = useChoice("status", STATUSES, "");
  const { query, paging } = usePaged("GET /jobs", { status: statuses.value || undefined }, WATCHING);
  const summary = useRead("GET /jobs/summary", {}, WATCHING).data;
  const retry = useWrite((api, jobId: string) => api.call("POST /jobs/:jobId/retry", { jobId }), {
    onSuccess: () => toast("It will run again now."),
    onError: toastFailure,
  });
  const retryAll = useWrite((api) => api.call("POST /jobs/retry"), {
    onSuccess: ({ retried }) => toast(`${count(retried, "job")} will run again now.`),
    onError: toastFailure,
  });
  return (
    <Page
      title="Jobs"
      about={`Background work that has not succeeded yet${summary ? `: ${number(summary.pending)} pending, ${number(summary.failed)} failed` : ""}.`}
      actions={
        <Button icon={RotateCw} disabled={!summary?.failed} busy={retryAll.isPending} onClick={() => retryAll.mutate()}>
          Retry all failed
        </Button>
      }
    >
      <Tabs label="Status" {...statuses} />
      <Loaded query={query}>
        {({ jobs }) => (
          <Table
            rows={jobs}
            keyOf={(job) => job.jobId}
            paging={paging}
            columns={[
              {
                title: "Job",
                kind: "main",
                cell: (job) => (
                  <div class="lines">
                    <span>
                      <strong>{sentence(job.kind)}</strong> <code class="muted">{job.targetId}</code>
                    </span>
                    {job.lastError && <small>{job.lastError}</small>}
                  </div>
                ),
              },
              { title: "Status", cell: (job) => <Badge tone={TONES[job.status]}>{sentence(job.status)}</Badge> },
              { title: "Attempts", kind: "number", cell: (job) => job.attempts },
              { title: "Due", cell: (job) => job.status === "waiting" && <Time at={job.dueAt} /> },
              { title: "Created", cell: (job) => <Time at={job.createdAt} /> },
              {
                title: "Actions",
                kind: "actions",
                cell: ({ jobId, status, attempts }) =>
                  (status === "failed" || (status === "waiting" && attempts > 0)) && (
                    <Button onClick={() => retry.mutate(jobId)}>Retry</Button>
                  ),
              },
            ]}
            empty={
              <Empty icon={CheckCheck} title={`No ${statuses.value || "unfinished"} jobs`}>
                <p>Embedding, validation, source checks and webhooks appear here until they succeed.</p>
              </Empty>
            }
          />
        )}
      </Loaded>
    </Page>
  );
}

export function FailedJobs() {
  const { data } = useRead("GET /jobs/summary", {}, { refetchInterval: RECOUNT_MS });
  return data?.failed ? <Badge tone="bad">{compact(data.failed)} failed</Badge> : null;
}
