import type { Correction, Example } from "errata/client";
import { Plus, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { useRead } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Input, Select, TextArea } from "../ui/fields.tsx";
import { Section } from "../ui/layout.tsx";
import { Loaded } from "../ui/states.tsx";
import { Badge, Facts } from "../ui/text.tsx";
import { toast } from "../ui/toasts.tsx";

const VERDICTS: Record<Example["expect"], string> = { pass: "Must pass", block: "Must be blocked" };

export function Examples({ of: { correctionId: id } }: { of: Correction }) {
  const { isAdmin } = useSession();
  const query = useRead("GET /corrections/:id/examples", { id });
  const [isAdding, setIsAdding] = useState(false);
  const [removing, setRemoving] = useState<Example>();
  const isEmpty = query.data?.examples.length === 0;
  return (
    <Section
      title="Examples"
      about={`${isEmpty ? "None so far. An example always gets" : "Each always gets"} its verdict, and so do near copies.`}
      actions={
        isAdmin && (
          <Button icon={Plus} onClick={() => setIsAdding(true)}>
            Add example
          </Button>
        )
      }
    >
      <Loaded query={query}>
        {({ examples }) =>
          examples.length > 0 && (
            <ul class="items">
              {examples.map((example) => (
                <li key={example.exampleId}>
                  <Texts of={example} />
                  <Badge tone={example.expect === "pass" ? "good" : "bad"}>{VERDICTS[example.expect]}</Badge>
                  {isAdmin && <IconButton label="Remove example" icon={Trash2} onClick={() => setRemoving(example)} />}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {isAdding && <AddExample id={id} onClose={() => setIsAdding(false)} />}
      {removing && <RemoveExample id={id} example={removing} onClose={() => setRemoving(undefined)} />}
    </Section>
  );
}

function Texts({ of: { query, answer } }: { of: Example }) {
  return <Facts of={{ Question: query, Answer: answer }} />;
}

function AddExample({ id, onClose }: { id: string; onClose: () => void }) {
  const { by } = useSession();
  return (
    <FormDialog
      wide
      title="Add an example"
      action="Add"
      write={async (api, values) => {
        await api.addExample(id, {
          answer: values.exact("answer"),
          query: values.text("query"),
          expect: values.exact("expect") === "block" ? "block" : "pass",
          subject: values.text("subject"),
          by,
        });
        toast("The example is in force.");
      }}
      waitFor="GET /corrections/:id/examples"
      onClose={onClose}
    >
      <TextArea label="Answer" name="answer" required hint="As a model would word it." />
      <Input label="Question" name="query" hint="Optional. The question that it answers." />
      <div class="columns">
        <Select label="Verdict" name="expect" options={VERDICTS} />
        <Input label="End user" name="subject" hint="Their id, if these are their words. Erasing them removes it." />
      </div>
    </FormDialog>
  );
}

function RemoveExample({ id, example, onClose }: { id: string; example: Example; onClose: () => void }) {
  const { by } = useSession();
  return (
    <FormDialog
      title="Remove this example?"
      action="Remove"
      danger
      write={(api) => api.removeExample(id, example.exampleId, { by })}
      waitFor="GET /corrections/:id/examples"
      onClose={onClose}
    >
      <Texts of={example} />
    </FormDialog>
  );
}
