import type { Reply } from "errata/client";
import { useState } from "preact/hooks";
import { useRead } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { CorrectionFields, submissionOf, tellSubmitted } from "../../correction/form.tsx";
import { Claim, Reach } from "../../correction/summary.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input } from "../../ui/fields.tsx";
import { useSettled } from "../../ui/filters.tsx";
import { Loaded } from "../../ui/states.tsx";
import { toast } from "../../ui/toasts.tsx";

export type Group = Reply<"GET /groups">["groups"][number];

interface SettleProps {
  group: Group;
  onClose: () => void;
}

const CANDIDATES = 5;

function Asked({ group }: { group: Group }) {
  return (
    <blockquote class="clipped muted" dir="auto">
      “{group.label}”
    </blockquote>
  );
}

export function Convert({ group, onClose }: SettleProps) {
  const { by } = useSession();
  const { memberIds, domain } = group;
  return (
    <FormDialog
      wide
      title="Answer this group with a correction"
      action="Add correction"
      write={(api, values) => api.call("POST /groups/convert", { ...submissionOf(values), memberIds, by })}
      onDone={({ correction }) => tellSubmitted(correction)}
      onClose={onClose}
    >
      <Asked group={group} />
      <CorrectionFields draft={{ domain }} />
    </FormDialog>
  );
}

export function Attach({ group, onClose }: SettleProps) {
  const { by } = useSession();
  const [typed, setTyped] = useState("");
  const keyword = useSettled(typed);
  // A query that named no domain is grouped under general, and was looked up in all of them.
  const domain = group.domain === "general" ? undefined : group.domain;
  const filter = { keyword, domain, status: "active", order: "newest", limit: CANDIDATES } as const;
  const query = useRead("GET /corrections", filter, { keepPrevious: true });
  return (
    <FormDialog
      wide
      title="Add this group to an existing correction"
      action="Add to it"
      write={(api, values) => {
        const correctionId = values.text("correctionId");
        if (!correctionId) throw new Error("Choose a correction.");
        return api.call("POST /groups/attach", { correctionId, memberIds: group.memberIds, by });
      }}
      onDone={() => toast("These questions now find it.")}
      onClose={onClose}
    >
      <Asked group={group} />
      <Input
        label="Find the correction"
        type="search"
        maxLength={200}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <Loaded query={query}>
        {({ corrections }) =>
          corrections.length === 0 ? (
            <p class="muted">No correction in service matches.</p>
          ) : (
            <fieldset class="candidates" aria-label="Corrections">
              {corrections.map((correction) => (
                <label key={correction.correctionId}>
                  <input type="radio" name="correctionId" value={correction.correctionId} required />
                  <Claim of={correction} size="line" />
                  <Reach of={correction} />
                </label>
              ))}
            </fieldset>
          )
        }
      </Loaded>
    </FormDialog>
  );
}

export function Dismiss({ group, onClose }: SettleProps) {
  return (
    <FormDialog
      title="Dismiss this group?"
      action="Dismiss"
      write={(api) => api.call("POST /groups/dismiss", { memberIds: group.memberIds })}
      onDone={() => toast("Dismissed.")}
      onClose={onClose}
    >
      <Asked group={group} />
      <p>It comes back if people go on asking.</p>
    </FormDialog>
  );
}
