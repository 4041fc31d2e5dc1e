import { type Correction, type Errata, ErrataError } from "errata/client";
import { useState } from "preact/hooks";
import { useSession } from "../../api/session.ts";
import { decisionFor, type Verdict } from "../../correction/decisions.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input } from "../../ui/fields.tsx";
import type { FormValues } from "../../ui/form-values.ts";
import { count } from "../../ui/format.ts";
import { toast } from "../../ui/toasts.tsx";

export interface Batch {
  verdict: Verdict;
  corrections: Correction[];
}

export function DecideBatch({ batch: { verdict, corrections }, onClose }: { batch: Batch; onClose: () => void }) {
  const { by } = useSession();
  const [left, setLeft] = useState(corrections);
  const [action, done] = verdict === "yes" ? ["Approve", "Approved"] : ["Reject", "Rejected"];
  const inService = left.filter(({ status }) => status === "active").length;

  // One by one and oldest first, so that of two rivals the newer has the last word.
  async function decideAll(api: Errata, values: FormValues) {
    const details: string[] = [];
    for (const correction of left) {
      try {
        await decisionFor(correction, verdict).send(api, correction, { by, reason: values.text("reason") });
        setLeft((left) => left.filter((each) => each !== correction));
      } catch (error) {
        if (!(error instanceof ErrataError) || error.code !== "conflict") throw error;
        details.push(error.message);
      }
    }
    if (details.length > 0) {
      const outcome = `${done} ${corrections.length - details.length} of ${corrections.length}.`;
      throw new ErrataError("conflict", `${outcome} The rest have changed, so look at them again.`, { details });
    }
    toast(`${done} ${count(corrections.length, "correction")}.`);
  }

  return (
    <FormDialog
      title={`${action} ${count(corrections.length, "correction")}?`}
      action={action}
      danger={verdict === "no"}
      write={decideAll}
      waitFor="GET /reviews"
      onClose={onClose}
    >
      <p class="muted">
        {verdict === "yes" ? "They go into service at once, and replace their rivals." : "They will not be served."}
        {inService > 0 &&
          ` ${count(inService, "is", "are")} in service now, and will be ${verdict === "yes" ? "kept" : "deprecated"}.`}
      </p>
      <Input label="Reason" name="reason" hint="Optional. It goes into each correction's history." />
    </FormDialog>
  );
}
