import type { Correction, Route } from "errata/client";
import { useState } from "preact/hooks";
import { useLocation } from "wouter-preact";
import { useSession } from "../api/session.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Input, Select, TextArea } from "../ui/fields.tsx";
import { KNOWN_DOMAINS } from "../ui/filters.tsx";
import { type FormValues, localTime } from "../ui/form-values.ts";
import { dateTime } from "../ui/format.ts";
import { toast } from "../ui/toasts.tsx";
import { AUDIENCE_EXAMPLE, audienceIn, linesOf } from "./audience.ts";
import { EditDialog } from "./edit-dialog.tsx";
import { kindOf, pathOf } from "./summary.tsx";

/** What the fields start with, as they show it. */
type Draft = Partial<Record<keyof ReturnType<typeof submissionOf> | "aliases", string>>;

const KINDS = { fact: "A fact, or a correction of a wrong answer", rule: "A rule: what not to say" };

export function submissionOf(values: FormValues) {
  const kind: Correction["kind"] = values.exact("kind") === "rule" ? "rule" : "fact";
  return {
    kind,
    always: kind === "rule" && values.isTicked("always"),
    wrong: values.text("wrong") ?? null,
    correct: values.text("correct") ?? "",
    question: values.text("question") ?? null,
    domain: values.text("domain"),
    keywords: values.list("keywords"),
    entities: values.list("entities"),
    explanation: values.text("explanation") ?? "",
    source: values.text("source") ?? "",
    when: audienceIn(values.text("when"), "Only for") ?? null,
    effectiveAt: values.instant("effectiveAt") ?? null,
    expiresAt: values.instant("expiresAt") ?? null,
  };
}

export function CorrectionFields({ draft }: { draft: Draft }) {
  const { me } = useSession();
  const field = (name: keyof Draft) => ({ name, defaultValue: draft[name] });
  const onlyDomain = me.domains?.length === 1 ? me.domains[0] : undefined;
  const [isRule, setIsRule] = useState(draft.kind === "rule");
  return (
    <>
      <Select
        label="Kind"
        {...field("kind")}
        options={KINDS}
        onChange={({ currentTarget }) => setIsRule(currentTarget.value === "rule")}
      />
      <TextArea
        label={isRule ? "Rule" : "Correct"}
        {...field("correct")}
        required
        placeholder={isRule ? "Never promise a refund" : "Annual leave is 15 days"}
      />
      <TextArea
        label="Wrong"
        {...field("wrong")}
        placeholder={isRule ? "You will get a full refund" : "Annual leave is 12 days"}
        hint={isRule ? "Optional: an answer that breaks it." : "Optional: what was said. Word the two alike."}
      />
      <Input label="Question" {...field("question")} hint="Needed when the text is a bare value." />
      <div hidden={!isRule}>
        <Input
          type="checkbox"
          label="Serve it with every request"
          name="always"
          defaultChecked={Boolean(draft.always)}
        />
      </div>
      <div class="columns">
        <Input
          label="Domain"
          {...field("domain")}
          list={KNOWN_DOMAINS}
          placeholder={onlyDomain ?? (me.domains ? undefined : "general")}
        />
        <Input label="Source" {...field("source")} placeholder="A document's name or URL" />
      </div>
      <details open={Boolean(draft.effectiveAt || draft.expiresAt || draft.when)}>
        <summary>Time and audience</summary>
        <div class="stack">
          <div class="columns">
            <Input
              label="Starts"
              {...field("effectiveAt")}
              type="datetime-local"
              hint="In your time zone. Blank: now."
            />
            <Input
              label="Expires"
              {...field("expiresAt")}
              type="datetime-local"
              hint="What it overrode then returns."
            />
          </div>
          <TextArea
            label="Only for"
            {...field("when")}
            placeholder={AUDIENCE_EXAMPLE}
            hint="An attribute of the request on each line. Blank: everyone."
          />
        </div>
      </details>
      <details open={Boolean(draft.explanation || draft.keywords || draft.entities || draft.aliases)}>
        <summary>Explanation and keywords</summary>
        <div class="stack">
          <TextArea label="Explanation" {...field("explanation")} hint="It goes into the prompt." />
          <div class="columns">
            <Input label="Keywords" {...field("keywords")} hint="More words to find it by, with commas." />
            <Input label="Entities" {...field("entities")} hint="Names of products, plans or places." />
            {draft.aliases && (
              <Input label="Aliases" {...field("aliases")} hint="Search terms that a model proposed." />
            )}
          </div>
        </div>
      </details>
    </>
  );
}

export function tellSubmitted({ status, standing, staleness, effectiveAt }: Correction): void {
  if (standing === "in_service") toast("It is in service.");
  else if (standing === "scheduled" && effectiveAt) toast(`It is scheduled for ${dateTime(effectiveAt)}.`);
  else toast(`Saved, but not in service: it is ${status === "active" ? (standing ?? staleness) : status}.`);
}

export function AddCorrection({ draft = {}, onClose }: { draft?: Draft; onClose: () => void }) {
  const { by } = useSession();
  const [, navigate] = useLocation();
  return (
    <FormDialog
      wide
      title="Add a fact, a correction or a rule"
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
    kind: correction.kind,
    always: correction.always ? "on" : "",
    wrong: correction.wrongPattern,
    correct: correction.correctAnswer,
    question: correction.question ?? "",
    domain: correction.domain,
    keywords: correction.trigger.keywords.join(", "),
    entities: correction.trigger.entities.join(", "),
    aliases: correction.aliases.join(", "),
    explanation: correction.explanation,
    source: correction.sourceRef,
    when: linesOf(correction.when).join("\n"),
    effectiveAt: correction.effectiveAt ? localTime(correction.effectiveAt) : "",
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
      title={`Edit ${kindOf(correction).toLowerCase()}`}
      correction={correction}
      changesIn={changesIn}
      shownBy={shownBy}
      onClose={onClose}
    >
      <CorrectionFields draft={draftOf(correction)} />
    </EditDialog>
  );
}
