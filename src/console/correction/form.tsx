import type { Correction, Route } from "errata/client";
import { useLocation } from "wouter-preact";
import { useSession } from "../api/session.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Input, TextArea } from "../ui/fields.tsx";
import { KNOWN_DOMAINS } from "../ui/filters.tsx";
import { type FormValues, localTime } from "../ui/form-values.ts";
import { toast } from "../ui/toasts.tsx";
import { EditDialog } from "./edit-dialog.tsx";
import { pathOf } from "./summary.tsx";

/** What the fields start with, as they show it. */
type Draft = Partial<Record<keyof ReturnType<typeof submissionOf> | "aliases", string>>;

export function submissionOf(values: FormValues) {
  return {
    wrong: values.text("wrong") ?? "",
    correct: values.text("correct") ?? "",
    question: values.text("question") ?? null,
    domain: values.text("domain"),
    keywords: values.list("keywords"),
    entities: values.list("entities"),
    explanation: values.text("explanation") ?? "",
    source: values.text("source") ?? "",
    expiresAt: values.instant("expiresAt") ?? null,
  };
}

export function CorrectionFields({ draft }: { draft: Draft }) {
  const { me } = useSession();
  const field = (name: keyof Draft) => ({ name, defaultValue: draft[name] });
  const onlyDomain = me.domains?.length === 1 ? me.domains[0] : undefined;
  return (
    <>
      <TextArea label="Wrong" {...field("wrong")} required placeholder="Annual leave is 12 days" />
      <TextArea
        label="Correct"
        {...field("correct")}
        required
        placeholder="Annual leave is 15 days"
        hint="Word the two alike, so that they differ only in the disputed value."
      />
      <Input label="Question" {...field("question")} hint="Needed when the two texts are bare values." />
      <div class="columns">
        <Input
          label="Domain"
          {...field("domain")}
          list={KNOWN_DOMAINS}
          placeholder={onlyDomain ?? (me.domains ? undefined : "general")}
        />
        <Input label="Source" {...field("source")} placeholder="A document's name or URL" />
      </div>
      <details
        open={Boolean(draft.explanation || draft.keywords || draft.entities || draft.expiresAt || draft.aliases)}
      >
        <summary>Explanation, keywords and expiry</summary>
        <div class="stack">
          <TextArea label="Explanation" {...field("explanation")} hint="It goes into the prompt." />
          <div class="columns">
            <Input label="Keywords" {...field("keywords")} hint="More words to find it by, with commas." />
            <Input label="Entities" {...field("entities")} hint="Names of products, plans or places." />
            {draft.aliases && (
              <Input label="Aliases" {...field("aliases")} hint="Search terms that a model proposed." />
            )}
            <Input label="Expires" {...field("expiresAt")} type="datetime-local" hint="In your time zone." />
          </div>
        </div>
      </details>
    </>
  );
}

export function tellSubmitted({ status }: Correction): void {
  toast(status === "active" ? "It is in service." : `Saved, but not in service: it is ${status}.`);
}

export function AddCorrection({ draft = {}, onClose }: { draft?: Draft; onClose: () => void }) {
  const { by } = useSession();
  const [, navigate] = useLocation();
  return (
    <FormDialog
      wide
      title="Add a correction"
      action="Add correction"
      write={(api, values) => api.correct({ ...submissionOf(values), by })}
      onDone={(correction) => {
        tellSubmitted(correction);
        navigate(pathOf(correction.correctionId));
      }}
      onClose={onClose}
    >
      <CorrectionFields draft={draft} />
    </FormDialog>
  );
}

function draftOf(correction: Correction): Draft {
  return {
    wrong: correction.wrongPattern,
    correct: correction.correctAnswer,
    question: correction.question ?? "",
    domain: correction.domain,
    keywords: correction.trigger.keywords.join(", "),
    entities: correction.trigger.entities.join(", "),
    aliases: correction.aliases.join(", "),
    explanation: correction.explanation,
    source: correction.sourceRef,
    expiresAt: correction.expiresAt ? localTime(correction.expiresAt) : "",
  };
}

interface EditProps {
  correction: Correction;
  shownBy: Route;
  onClose: () => void;
}

export function EditCorrection({ correction, shownBy, onClose }: EditProps) {
  // Only what was touched: a field cannot show everything, such as a keyword's own comma or an expiry's seconds.
  const changesIn = (values: FormValues) => {
    const given = { ...submissionOf(values), aliases: values.list("aliases") };
    return Object.fromEntries(Object.entries(given).filter(([name]) => values.isChanged(name)));
  };

  return (
    <EditDialog
      title="Edit correction"
      correction={correction}
      changesIn={changesIn}
      shownBy={shownBy}
      onClose={onClose}
    >
      <CorrectionFields draft={draftOf(correction)} />
    </EditDialog>
  );
}
