import type { CheckResult } from "errata/client";
import { Link } from "wouter-preact";
import { pathOf } from "../../correction/summary.tsx";
import { Section } from "../../ui/layout.tsx";
import { Marked } from "../../ui/marked.tsx";
import { Notice } from "../../ui/states.tsx";
import { Badge, Facts } from "../../ui/text.tsx";

const DOUBTS: Record<CheckResult["warnings"][number]["reason"], string> = {
  other_value: "Neither the wrong nor the correct value",
  right_in_another_domain: "Right in another domain",
};

export function Checked({ answer, result }: { answer: string; result: CheckResult }) {
  const { ok, corrections, warnings, degraded } = result;
  const hits = [
    ...corrections.map((hit) => ({ ...hit, tone: "bad" as const, why: "Repeats a known mistake" })),
    ...warnings.map((hit) => ({ ...hit, tone: "warn" as const, why: DOUBTS[hit.reason] })),
  ];
  return (
    <Section card title="Checked">
      {ok ? (
        <Notice tone={hits.length > 0 ? "warn" : "good"} title={hits.length > 0 ? "Passes, with doubts" : "Passes"}>
          The answer repeats no known mistake.
        </Notice>
      ) : (
        <Notice tone="bad" title="Blocked">
          An app would not send this answer.
        </Notice>
      )}
      {degraded && <Notice tone="warn">The chat model did not read all of it, so a paraphrase may have passed.</Notice>}
      {hits.length > 0 && (
        <>
          <blockquote class="answer prose" dir="auto">
            <Marked text={answer} spans={hits.map(({ span, tone }) => ({ ...span, tone }))} />
          </blockquote>
          <ul class="items">
            {hits.map(({ id, span, correct, source, tone, why }) => (
              <li key={`${id} ${span.start} ${why}`}>
                <Facts
                  of={{
                    Why: <Badge tone={tone}>{why}</Badge>,
                    "It says": answer.slice(span.start, span.end),
                    Correct: <Link href={pathOf(id)}>{correct}</Link>,
                    Source: source,
                  }}
                />
              </li>
            ))}
          </ul>
        </>
      )}
    </Section>
  );
}
