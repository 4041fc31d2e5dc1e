import "./playground.css";
import { useMutation } from "@tanstack/preact-query";
import type { Errata } from "errata/client";
import { FlaskConical, Play } from "lucide-preact";
import { useSession } from "../../api/session.ts";
import { audienceIn } from "../../correction/audience.ts";
import { Button } from "../../ui/button.tsx";
import { Input, TextArea } from "../../ui/fields.tsx";
import { KNOWN_DOMAINS } from "../../ui/filters.tsx";
import { type FormValues, onSubmit, submitOnEnter } from "../../ui/form-values.ts";
import { Page } from "../../ui/layout.tsx";
import { Empty, Failure, Loading, Notice } from "../../ui/states.tsx";
import { Checked } from "./checked.tsx";
import { Served } from "./served.tsx";

/** With `asOf` no outcome is recorded. This one is by the server's clock, whatever the browser's says. */
const PRESENT = "now";

async function rehearse(api: Errata, values: FormValues) {
  const [query, answer] = [values.text("question"), values.text("answer")];
  if (!query && !answer) throw new Error("Type a question, an answer, or both.");
  const domains = values.list("domain");
  const scope = {
    domain: domains.length > 0 ? domains : undefined,
    attributes: audienceIn(values.text("attributes"), "Attributes"),
    asOf: values.instant("asOf") ?? PRESENT,
  };
  const [served, checked] = await Promise.all([
    query ? api.context(query, scope) : undefined,
    answer ? api.check(answer, { ...scope, query, explain: true }) : undefined,
  ]);
  const { unknownDomains } = served ?? checked ?? {};
  return { served, unknownDomains, checked: checked && answer ? { answer, result: checked } : undefined };
}

export function Playground() {
  const { api } = useSession();
  const trial = useMutation({ mutationFn: (values: FormValues) => rehearse(api, values) });
  const { served, checked, unknownDomains = [] } = trial.data ?? {};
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
            <Input
              label="Domains"
              name="domain"
              list={KNOWN_DOMAINS}
              placeholder="All"
              hint="One, or several with commas."
            />
            <Input label="As of" name="asOf" type="datetime-local" hint="Past or future. Blank: now." />
          </div>
          <TextArea
            label="Attributes"
            name="attributes"
            placeholder={"region: eu\nplan: pro"}
            hint="What the app knows of the user, one on each line."
          />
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
                <p>
                  Set “As of” to a past moment to learn why the bot said what it said then, or to a later one to try
                  what is scheduled.
                </p>
              </Empty>
            </div>
          )}
          {trial.isPending && <Loading />}
          {trial.error && <Failure error={trial.error} />}
          {unknownDomains.map(({ domain, nearest }) => (
            <Notice key={domain} tone="warn" title={`The domain “${domain}” has never been used`}>
              It serves nothing and blocks nothing.{nearest && ` Did you mean “${nearest}”?`}
            </Notice>
          ))}
          {checked && <Checked {...checked} />}
          {served && <Served result={served} />}
        </div>
      </div>
    </Page>
  );
}
