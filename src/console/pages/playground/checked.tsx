import type { CheckResult } from "errata/client";
import { Link } from "wouter-preact";
import { pathOf } from "../../correction/summary.tsx";
import { percent } from "../../ui/format.ts";
import { Section } from "../../ui/layout.tsx";
import { Marked } from "../../ui/marked.tsx";
import { Notice } from "../../ui/states.tsx";
import { Badge, Facts, type Tone } from "../../ui/text.tsx";

const DOUBTS: Record<CheckResult["warnings"][number]["reason"], string> = {
  unsure: "May go against what is on record",
  other_value: "Neither the wrong nor the correct value",
  depends_on_audience: "Depends on who asks",
  right_in_another_domain: "Right in another domain",
};

type Hit = CheckResult["corrections"][number] & { tone: Tone; verdict: string };

export function Checked({ answer, result }: { answer: string; result: CheckResult }) {
  const { ok, corrections, warnings, passed = [], degraded } = result;
  const hits = [
    ...corrections.map((hit): Hit => ({ ...hit, tone: "bad", verdict: "Goes against what is on record" })),
    ...warnings.map((hit): Hit => ({ ...hit, tone: "warn", verdict: DOUBTS[hit.reason], reason: hit.detail })),
  ];
  const cleared = passed.map((hit): Hit => ({ ...hit, tone: "good", verdict: "Weighed, and passed" }));
  return (
    <Section card title="Checked">
      {ok ? (
        <Notice tone={hits.length > 0 ? "warn" : "good"} title={hits.length > 0 ? "Passes, with doubts" : "Passes"}>
          The answer goes against no correction, fact or rule.
        </Notice>
      ) : (
        <Notice tone="bad" title="Blocked">
          An app would not send this answer.
        </Notice>
      )}
      {degraded && <Notice tone="warn">A model did not read all of it, so a reworded mistake may have passed.</Notice>}
      {hits.length > 0 && (
        <blockquote class="answer prose" dir="auto">
          <Marked text={answer} spans={hits.map(({ span, tone }) => ({ ...span, tone }))} />
        </blockquote>
      )}
      {hits.length + cleared.length > 0 && (
        <ul class="items">
          {[...hits, ...cleared].map(({ id, span, correct, source, tone, verdict, reason, confidence }) => (
            <li key={`${id} ${span.start} ${verdict}`}>
              <Facts
                of={{
                  Verdict: <Badge tone={tone}>{verdict}</Badge>,
                  Why: reason,
                  Confidence: `${percent(confidence, 1)} that it repeats the mistake`,
                  "It says": answer.slice(span.start, span.end),
                  Correct: <Link href={pathOf(id)}>{correct}</Link>,
                  Source: source,
                }}
              />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
