import type { ContextResult } from "errata/client";
import { ClaimLink, Reach } from "../../correction/summary.tsx";
import { count } from "../../ui/format.ts";
import { Section } from "../../ui/layout.tsx";
import { Notice } from "../../ui/states.tsx";

export function Served({ result: { corrections, context, staleSkipped, degraded } }: { result: ContextResult }) {
  const found = corrections.length > 0;
  return (
    <Section
      card
      title="Served"
      about={
        found ? `${count(corrections.length, "correction")}, best first.` : "No correction bears on this question."
      }
    >
      {staleSkipped > 0 && (
        <Notice tone="warn">{count(staleSkipped, "expired correction")} would have been served.</Notice>
      )}
      {degraded && <Notice tone="warn">The embedding model did not answer, so only words were matched.</Notice>}
      {found && (
        <>
          <ol class="items">
            {corrections.map((correction) => (
              <li key={correction.correctionId}>
                <ClaimLink to={correction} />
                <Reach of={correction} />
              </li>
            ))}
          </ol>
          <details>
            <summary>The text for the prompt</summary>
            <pre>{context}</pre>
          </details>
        </>
      )}
    </Section>
  );
}
