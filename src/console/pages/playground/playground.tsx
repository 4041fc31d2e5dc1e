import "./playground.css";
import { useMutation } from "@tanstack/preact-query";
import type { Errata } from "errata/client";
import { FlaskConical, Play } from "lucide-preact";
import { useSession } from "../../api/session.ts";
import { Button } from "../../ui/button.tsx";
import { Input, TextArea } from "../../ui/fields.tsx";
import { KNOWN_DOMAINS } from "../../ui/filters.tsx";
import { type FormValues, onSubmit, submitOnEnter } from "../../ui/form-values.ts";
import { Page } from "../../ui/layout.tsx";
import { Empty, Failure, Loading } from "../../ui/states.tsx";
import { Checked } from "./checked.tsx";
import { Served } from "./served.tsx";

/** With `asOf` no outcome is recorded, and any future one means the present, whatever this machine's clock says. */
const PRESENT = "9999-01-01";

async function rehearse(api: Errata, values: FormValues) {
  const [query, answer] = [values.text("question"), values.text("answer")];
  if (!query && !answer) throw new Error("Type a question, an answer, or both.");
  const scope = { domain: values.text("domain"), asOf: values.instant("asOf") ?? PRESENT };
  const [served, checked] = await Promise.all([
    query ? api.context(query, scope) : undefined,
    answer ? api.check(answer, { ...scope, query, explain: true }) : undefined,
  ]);
  return { served, checked: checked && answer ? { answer, result: checked } : undefined };
}

export function Playground() {
  const { api } = useSession();
  const trial = useMutation({ mutationFn: (values: FormValues) => rehearse(api, values) });
  const { served, checked } = trial.data ?? {};
  return (
    <Page title="Playground" about="See what your apps would get. Nothing that you try here counts as traffic.">
      <div class="playground">
        <form class="card padded stack" onSubmit={onSubmit(trial.mutate)} onKeyDown={submitOnEnter}>
          <TextArea
            label="Question"
            name="question"
            placeholder="How much annual leave do I get?"
            hint="What a user asks. It finds the corrections for the prompt."
          />
          <TextArea
            label="Answer"
            name="answer"
            placeholder="You get twelve days a year."
            hint="What a model answers. It is checked for known mistakes."
          />
          <div class="columns">
            <Input label="Domain" name="domain" list={KNOWN_DOMAINS} placeholder="All" />
            <Input label="As of" name="asOf" type="datetime-local" hint="Blank: now." />
          </div>
          <div class="row">
            <Button type="submit" tone="primary" icon={Play} busy={trial.isPending}>
              Try it
            </Button>
            <small>
              <kbd>Ctrl</kbd> <kbd>Enter</kbd>
            </small>
          </div>
        </form>
        <div class="stack" aria-live="polite">
          {trial.isIdle && (
            <div class="card">
              <Empty icon={FlaskConical} title="What is served, what is blocked, and why">
                <p>Set “As of” to a past moment to learn why the bot said what it said then.</p>
              </Empty>
            </div>
          )}
          {trial.isPending && <Loading />}
          {trial.error && <Failure error={trial.error} />}
          {checked && <Checked {...checked} />}
          {served && <Served result={served} />}
        </div>
      </div>
    </Page>
  );
}
