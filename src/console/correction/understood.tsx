import type { Correction, Reply } from "errata/client";
import { Wrench } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useRead } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { Button } from "../ui/button.tsx";
import { Input, TextArea } from "../ui/fields.tsx";
import type { FormValues } from "../ui/form-values.ts";
import { Section } from "../ui/layout.tsx";
import { Loaded } from "../ui/states.tsx";
import { Facts, Tags } from "../ui/text.tsx";
import { EditDialog } from "./edit-dialog.tsx";

type Claim = Reply<"GET /corrections/:id/claim">;

const WHILE_PENDING_MS = 2000;

const MAKERS: Record<Claim["madeBy"], string> = {
  words: "Its words alone",
  verifier: "The verifier",
  reviewer: "A reviewer",
};

/** The claim that answers are held against. */
export function Understood({ of: correction }: { of: Correction }) {
  const { isAdmin } = useSession();
  const [isPending, setIsPending] = useState(false);
  const query = useRead(
    "GET /corrections/:id/claim",
    { id: correction.correctionId },
    { refetchInterval: isPending ? WHILE_PENDING_MS : undefined },
  );
  const claim = query.data;
  useEffect(() => setIsPending(claim?.pending ?? false), [claim]);
  // The dialog holds on to what it was opened for, whatever is refreshed behind it.
  const [mending, setMending] = useState<{ correction: Correction; claim: Claim }>();
  // A claim sets a mistake against what is right. A bare fact has no mistake, and a rule is judged by its own text.
  const canMend = isAdmin && correction.kind === "fact" && Boolean(claim?.wrong);
  const tags = (items: string[]) => items.length > 0 && <Tags items={items} />;

  return (
    <Section
      title="Claim"
      about="How the check understands this correction."
      actions={
        canMend &&
        claim && (
          <Button icon={Wrench} onClick={() => setMending({ correction, claim })}>
            Mend
          </Button>
        )
      }
    >
      <Loaded query={query}>
        {({ subject, wrong, right, wrongValues, rightValues, tokens, madeBy, pending }) => (
          <Facts
            of={{
              Subject: subject,
              Wrong: wrong,
              Right: right,
              "Wrong values": tags(wrongValues),
              "Right values": tags(rightValues),
              "Exact tokens": tags(tokens),
              "Made by": `${MAKERS[madeBy]}${pending ? ", until the verifier has read it" : ""}`,
            }}
          />
        )}
      </Loaded>
      {mending && <Mend {...mending} onClose={() => setMending(undefined)} />}
    </Section>
  );
}

function Mend({ correction, claim, onClose }: { correction: Correction; claim: Claim; onClose: () => void }) {
  const changesIn = (values: FormValues) => {
    if (values.isTicked("derive")) return { claim: null };
    if (!["subject", "wrong", "right"].some((name) => values.isChanged(name))) return {};
    return { claim: { subject: values.exact("subject"), wrong: values.exact("wrong"), right: values.exact("right") } };
  };
  return (
    <EditDialog
      title="Mend the claim"
      correction={correction}
      changesIn={changesIn}
      shownBy="GET /corrections/:id/claim"
      onClose={onClose}
    >
      <Input label="Subject" name="subject" defaultValue={claim.subject} hint="What both statements are about." />
      <TextArea
        label="Wrong statement"
        name="wrong"
        defaultValue={claim.wrong}
        required
        hint="One short sentence that stands alone. An answer that says this is blocked."
      />
      <TextArea
        label="Right statement"
        name="right"
        defaultValue={claim.right}
        required
        hint="Word it alike. The values and exact tokens follow from the two."
      />
      {claim.madeBy === "reviewer" && (
        <Input type="checkbox" name="derive" label="Discard this claim, and derive it from the texts again" />
      )}
    </EditDialog>
  );
}
