import type { Correction, Reply } from "errata/client";
import { Concern } from "./concern.tsx";
import { Details } from "./details.tsx";
import { Examples } from "./examples.tsx";
import { FalseBlocks } from "./false-blocks.tsx";
import { Impact } from "./impact.tsx";
import { ProposedFrom } from "./proposals.tsx";
import { Rivals } from "./rivals.tsx";
import { SourceChangeOf } from "./source-change.tsx";
import { Claim } from "./summary.tsx";
import { Understood } from "./understood.tsx";
import { Verdict } from "./verdict.tsx";

interface EvidenceProps {
  correction: Correction;
  rivals: Reply<"GET /corrections/:id/rivals">["rivals"];
}

/** All that a reviewer needs in order to decide. */
export function Evidence({ correction, rivals }: EvidenceProps) {
  return (
    <div class="evidence">
      <div class="stack">
        <Concern of={correction} />
        <Claim of={correction} size="large" />
        <Details of={correction} />
      </div>
      {correction.sourceRef && <ProposedFrom of={correction} />}
      {correction.falseBlockCount > 0 && <FalseBlocks of={correction} />}
      {correction.sourceHash && <SourceChangeOf of={correction} />}
      <Rivals of={correction} rivals={rivals} />
      <Understood of={correction} />
      <Examples of={correction} />
      <Verdict id={correction.correctionId} />
      <Impact of={correction} />
    </div>
  );
}
