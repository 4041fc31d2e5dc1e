import type { Reply } from "errata/client";
import { ArrowLeft, ArrowUpRight } from "lucide-preact";
import { Link } from "wouter-preact";
import { useSession } from "../../api/session.ts";
import { Actions } from "../../correction/actions.tsx";
import { Evidence } from "../../correction/evidence.tsx";
import { pathOf } from "../../correction/summary.tsx";
import { IconButton } from "../../ui/button.tsx";

export type ReviewItem = Reply<"GET /reviews">["reviews"][number];

export function Review({ item, hotkeys, onBack }: { item: ReviewItem; hotkeys: boolean; onBack: () => void }) {
  const { isAdmin } = useSession();
  const { correction, rivals } = item;
  return (
    <section class="review" aria-label="Under review">
      <div class="bar">
        <IconButton class="button square back" label="Back to the list" icon={ArrowLeft} onClick={onBack} />
        {isAdmin && <Actions on={correction} shownBy="GET /reviews" hotkeys={hotkeys} />}
        <Link href={pathOf(correction.correctionId)} className="button push" data-tone="quiet">
          History
          <ArrowUpRight />
        </Link>
      </div>
      <Evidence key={correction.correctionId} correction={correction} rivals={rivals} />
    </section>
  );
}
