import type { Crawl } from "errata/client";
import { Plus, RefreshCw, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { usePaged, useRead, useWrite } from "../../api/queries.ts";
import { Proposals } from "../../correction/proposals.tsx";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input, Tabs } from "../../ui/fields.tsx";
import { KNOWN_DOMAINS, useChoice, useFilter } from "../../ui/filters.tsx";
import { count, dateTime, number, sentence } from "../../ui/format.ts";
import { Section } from "../../ui/layout.tsx";
import { Failure, Loaded, Notice, Sentences } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Badge, Facts, Time } from "../../ui/text.tsx";
import { crawlDraftsHref, crawlFactsHref, crawlHref, type InVault } from "./address.ts";

type Address = InVault & { crawlId: string };

const TONES = { running: "info", done: "good", cancelled: undefined, failed: "bad" } as const;
const SHOWN = { all: "All", new: "New", changed: "Changed", gone: "Gone", skipped: "Skipped", failed: "Failed" };

/** Crawls run in the background. */
const WATCHING = { refetchInterval: 2000 };

const progressOf = ({ pages }: Crawl) =>
  Object.entries(pages)
    .flatMap(([status, total]) => (total > 0 ? `${number(total)} ${status}` : []))
    .join(", ");

const Status = ({ of: { status } }: { of: Crawl }) => <Badge tone={TONES[status]}>{sentence(status)}</Badge>;

function Review({ of: { vaultId, crawlId, pendingDrafts } }: { of: Crawl }) {
  if (pendingDrafts === 0) return <span class="muted">None waiting</span>;
  return <Link href={crawlDraftsHref(vaultId, crawlId)}>Review {count(pendingDrafts, "draft")}</Link>;
}

function ReviewFacts({ of: { vaultId, crawlId, pendingFacts } }: { of: Crawl }) {
  if (pendingFacts === 0) return <span class="muted">None waiting</span>;
  return <Link href={crawlFactsHref(vaultId, crawlId)}>Review {count(pendingFacts, "fact")}</Link>;
}

export function Crawls({ vaultId }: InVault) {
  const [crawlId] = useFilter("crawl");
  return crawlId ? <CrawlView vaultId={vaultId} crawlId={crawlId} /> : <CrawlList vaultId={vaultId} />;
}

function CrawlList({ vaultId }: InVault) {
  const { query, paging } = usePaged("GET /vaults/:vaultId/crawls", { vaultId }, WATCHING);
  const [adding, setAdding] = useState(false);
  return (
    <>
      <div class="row">
        <Button tone="primary" icon={Plus} onClick={() => setAdding(true)}>
          Crawl a site
        </Button>
      </div>
      <Loaded query={query}>
        {({ crawls }) => (
          <Table
            rows={crawls}
            keyOf={(crawl) => crawl.crawlId}
            paging={paging}
            columns={[
              {
                title: "Site",
                kind: "main",
                cell: (crawl) => (
                  <div class="lines">
                    <Link href={crawlHref(vaultId, crawl.crawlId)} className="plain clipped">
                      <strong>{crawl.url}</strong>
                    </Link>
                    <small>{crawl.reason ?? progressOf(crawl)}</small>
                  </div>
                ),
              },
              { title: "Status", cell: (crawl) => <Status of={crawl} /> },
              { title: "Drafts", cell: (crawl) => <Review of={crawl} /> },
              { title: "Facts", cell: (crawl) => <ReviewFacts of={crawl} /> },
              { title: "Started", cell: (crawl) => <Time at={crawl.startedAt} /> },
            ]}
            empty={<p class="padded muted">No site has been crawled.</p>}
          />
        )}
      </Loaded>
      {adding && <StartCrawl vaultId={vaultId} onClose={() => setAdding(false)} />}
    </>
  );
}

function StartCrawl({ vaultId, onClose }: InVault & { onClose: () => void }) {
  return (
    <FormDialog
      wide
      title="Crawl a site"
      action="Start"
      write={(api, values) =>
        api.vault(vaultId).crawl(values.exact("url"), {
          under: values.text("under"),
          maxPages: values.number("maxPages"),
          maxFacts: values.number("maxFacts"),
          domain: values.text("domain"),
        })
      }
      onClose={onClose}
    >
      <Input label="Sitemap or start page" name="url" type="url" required />
      <div class="columns">
        <Input label="Only under" name="under" hint="A path, such as /help/." />
        <Input label="Most pages" name="maxPages" type="number" min={1} hint="2,000 if left empty." />
      </div>
      <div class="columns">
        <Input label="Most facts to propose" name="maxFacts" type="number" min={0} hint="500 if left empty." />
        <Input label="Domain of the facts" name="domain" list={KNOWN_DOMAINS} />
      </div>
    </FormDialog>
  );
}

function CrawlView(address: Address) {
  const { vaultId, crawlId } = address;
  const query = useRead("GET /vaults/:vaultId/crawls/:crawlId", address, WATCHING);
  const again = useWrite((api, url: string) => api.vault(vaultId).crawl(url));
  const cancel = useWrite((api) => api.vault(vaultId).cancelCrawl(crawlId));
  const [shown] = useFilter("show");
  const error = again.error ?? cancel.error;
  return (
    <Loaded query={query}>
      {(crawl) => (
        <>
          <Section card title={crawl.url}>
            <Facts
              of={{
                Status: <Status of={crawl} />,
                Pages: <Link href={crawlHref(vaultId, crawlId)}>{progressOf(crawl) || "None"}</Link>,
                Drafts: <Review of={crawl} />,
                Facts: <ReviewFacts of={crawl} />,
                Started: dateTime(crawl.startedAt),
                "Next round": crawl.nextRoundAt && dateTime(crawl.nextRoundAt),
              }}
            />
            {crawl.reason && <Notice tone="bad">{crawl.reason}</Notice>}
            {crawl.warnings.length > 0 && (
              <Notice tone="warn">
                <Sentences items={crawl.warnings} />
              </Notice>
            )}
            {error && <Failure error={error} />}
            <div class="row">
              {crawl.status !== "running" && (
                <Button icon={RefreshCw} busy={again.isPending} onClick={() => again.mutate(crawl.url)}>
                  Crawl again
                </Button>
              )}
              {(crawl.status === "running" || crawl.nextRoundAt) && (
                <Button icon={X} busy={cancel.isPending} onClick={() => cancel.mutate()}>
                  Stop crawling
                </Button>
              )}
            </div>
          </Section>
          {shown === "facts" ? <Proposals from={{ crawlId }} /> : <CrawledPages {...address} />}
        </>
      )}
    </Loaded>
  );
}

function CrawledPages(address: Address) {
  const shown = useChoice("status", SHOWN, "all");
  const status = shown.value === "all" ? undefined : shown.value;
  const { query, paging } = usePaged("GET /vaults/:vaultId/crawls/:crawlId/pages", { ...address, status }, WATCHING);
  return (
    <>
      <div class="row">
        <Tabs label="Status" {...shown} />
      </div>
      <Loaded query={query}>
        {({ pages }) => (
          <Table
            rows={pages}
            keyOf={(page) => page.url}
            paging={paging}
            columns={[
              {
                title: "Page",
                kind: "main",
                cell: ({ url, reason }) => (
                  <div class="lines">
                    <span class="clipped">{url}</span>
                    {reason && <small>{reason}</small>}
                  </div>
                ),
              },
              { title: "Status", cell: (page) => <Badge>{sentence(page.status)}</Badge> },
            ]}
            empty={<p class="padded muted">No such pages.</p>}
          />
        )}
      </Loaded>
    </>
  );
}
