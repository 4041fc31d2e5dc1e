import type { Correction } from "errata/client";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Paging } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { concernOf } from "../../correction/concern.tsx";
import type { Verdict } from "../../correction/decisions.ts";
import { Claim, Reach } from "../../correction/summary.tsx";
import { Button } from "../../ui/button.tsx";
import { useHotkeys } from "../../ui/hotkeys.ts";
import { Pager } from "../../ui/table.tsx";
import { Badge, Time } from "../../ui/text.tsx";
import { type Batch, DecideBatch } from "./batch.tsx";
import { Review, type ReviewItem } from "./review.tsx";

interface DeskProps {
  reviews: ReviewItem[];
  total: number;
  paging: Paging;
  /** Another page is on its way, and this one only stands in for it. */
  loading: boolean;
}

/** The list and the open item. On a narrow screen, one or the other. */
export function Desk({ reviews, total, paging, loading }: DeskProps) {
  const { isAdmin } = useSession();
  const { current, moveTo, step } = useCursor(reviews, paging);
  const [opened, setOpened] = useState(false);
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [batch, setBatch] = useState<Batch>();

  const corrections = reviews.map(({ correction }) => correction);
  const chosen = corrections.filter((correction) => ticked.has(revisionOf(correction)));
  const allChosen = chosen.length === corrections.length;
  const toggle = (correction: Correction) => {
    const next = new Set(ticked);
    if (!next.delete(revisionOf(correction))) next.add(revisionOf(correction));
    setTicked(next);
  };
  const toggleAll = () => setTicked(new Set(allChosen ? [] : corrections.map(revisionOf)));
  const decide = (verdict: Verdict) => () => setBatch({ verdict, corrections: chosen });

  const moving = { j: () => step(1), k: () => step(-1) };
  const ticking = { x: current && (() => toggle(current.correction)), X: toggleAll };
  const deciding = { a: decide("yes"), r: decide("no"), Escape: () => setTicked(new Set()) };
  useHotkeys(loading ? {} : { ...moving, ...(isAdmin && ticking), ...(chosen.length > 0 && deciding) }, ["j", "k"]);

  return (
    <div class="desk card" data-opened={opened} aria-busy={loading}>
      <section class="waiting" aria-label="Waiting">
        {isAdmin && (
          <div class="bar">
            <label class="row">
              <input
                type="checkbox"
                checked={allChosen}
                indeterminate={chosen.length > 0 && !allChosen}
                onChange={toggleAll}
              />
              <span class="muted">{chosen.length > 0 ? `${chosen.length} selected` : "Select all on this page"}</span>
            </label>
            {chosen.length > 0 && (
              <div class="row push">
                <Button tone="primary" hotkey="a" onClick={decide("yes")}>
                  Approve
                </Button>
                <Button hotkey="r" onClick={decide("no")}>
                  Reject
                </Button>
              </div>
            )}
          </div>
        )}
        <ul>
          {corrections.map((correction, index) => (
            <Entry
              key={correction.correctionId}
              correction={correction}
              isCurrent={correction === current?.correction}
              isTicked={chosen.includes(correction)}
              onTick={isAdmin ? () => toggle(correction) : undefined}
              onOpen={() => {
                moveTo(index);
                setOpened(true);
                scrollTo(0, 0);
              }}
            />
          ))}
        </ul>
        <Pager paging={paging} shown={reviews.length} total={total} />
      </section>
      {current && <Review item={current} hotkeys={chosen.length === 0 && !loading} onBack={() => setOpened(false)} />}
      {batch && <DecideBatch batch={batch} onClose={() => setBatch(undefined)} />}
    </div>
  );
}

/** A tick is for what was on screen. It lapses when the correction changes. */
function revisionOf({ correctionId, revision }: Correction): string {
  return `${correctionId} ${revision}`;
}

/** Follows one item through refreshes. When that leaves the list, the next one has taken its place. */
function useCursor(reviews: ReviewItem[], { offset, previous, next }: Paging) {
  const [cursor, setCursor] = useState<{ id?: string; index: number; offset: number }>({ index: 0, offset });
  const found = reviews.findIndex(({ correction }) => correction.correctionId === cursor.id);
  const onAnotherPage = offset > cursor.offset ? 0 : reviews.length;
  const fallback = offset === cursor.offset ? cursor.index : onAnotherPage;
  const index = found >= 0 ? found : Math.min(fallback, reviews.length - 1);
  const moveTo = (index: number) => setCursor({ id: reviews[index]?.correction.correctionId, index, offset });

  useEffect(() => (reviews.length > 0 ? moveTo(index) : previous?.()), [reviews]);

  const step = (by: 1 | -1) => (reviews[index + by] ? moveTo(index + by) : (by > 0 ? next : previous)?.());
  return { current: reviews[index], moveTo, step };
}

interface EntryProps {
  correction: Correction;
  isCurrent: boolean;
  isTicked: boolean;
  onTick?: () => void;
  onOpen: () => void;
}

function Entry({ correction, isCurrent, isTicked, onTick, onOpen }: EntryProps) {
  const button = useRef<HTMLButtonElement>(null);
  const concern = concernOf(correction);
  useEffect(() => {
    if (!isCurrent) return;
    button.current?.scrollIntoView({ block: "nearest" });
    // So that a screen reader says where the keys have led, unless the user is busy elsewhere.
    if (document.activeElement?.matches("body, main, .waiting li button"))
      button.current?.focus({ preventScroll: true });
  }, [isCurrent]);
  return (
    <li data-current={isCurrent}>
      {onTick && (
        <input
          type="checkbox"
          aria-label={`Select: ${correction.correctAnswer.slice(0, 100)}`}
          checked={isTicked}
          onChange={onTick}
        />
      )}
      <button ref={button} type="button" aria-current={isCurrent} onClick={onOpen}>
        <span class="row">
          {concern && <Badge tone={concern.tone}>{concern.label}</Badge>}
          {correction.effectiveAt && Date.parse(correction.effectiveAt) > Date.now() && (
            <Badge tone="info">Scheduled</Badge>
          )}
          <Reach of={correction} />
          <small class="push">
            <Time at={correction.submittedAt} />
          </small>
        </span>
        <Claim of={correction} size="line" />
      </button>
    </li>
  );
}
