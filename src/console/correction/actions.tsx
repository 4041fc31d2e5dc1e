import type { Correction, Route } from "errata/client";
import { Check, Pencil, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { useWrite } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { Button } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Input } from "../ui/fields.tsx";
import { useHotkeys } from "../ui/hotkeys.ts";
import { toast, toastFailure } from "../ui/toasts.tsx";
import { decisionFor } from "./decisions.ts";
import { EditCorrection } from "./form.tsx";
import { Claim } from "./summary.tsx";

interface ActionsProps {
  on: Correction;
  /** The route that put the correction on screen. */
  shownBy: Route;
  hotkeys?: boolean;
}

/** Approve, edit and reject, as far as the correction's status allows. */
export function Actions({ on: correction, shownBy, hotkeys }: ActionsProps) {
  const { by } = useSession();
  // A dialog holds on to the correction that it was opened for, whatever is refreshed behind it.
  const [editing, setEditing] = useState<Correction>();
  const [refusing, setRefusing] = useState<Correction>();
  const yes = decisionFor(correction, "yes");
  const accepting = useWrite(
    async (api) => {
      await yes.send(api, correction, { by });
      toast(`${yes.done}.`);
    },
    { onError: toastFailure, waitFor: shownBy },
  );

  const { status, reviewReason } = correction;
  const mayRefuse = status !== "deprecated";
  const mayAccept = mayRefuse && (status !== "active" || reviewReason !== null);
  const accept = () => accepting.mutate();
  const edit = () => setEditing(correction);
  const refuse = () => setRefusing(correction);
  const key = (letter: string) => (hotkeys ? letter : undefined);
  useHotkeys(hotkeys && !accepting.isPending ? { a: mayAccept && accept, e: edit, r: mayRefuse && refuse } : {});

  return (
    <div class="row">
      {mayAccept && (
        <Button tone="primary" icon={Check} hotkey={key("a")} busy={accepting.isPending} onClick={accept}>
          {yes.label}
        </Button>
      )}
      <Button icon={Pencil} hotkey={key("e")} onClick={edit}>
        Edit
      </Button>
      {mayRefuse && (
        <Button icon={X} hotkey={key("r")} onClick={refuse}>
          {decisionFor(correction, "no").label}
        </Button>
      )}
      {editing && <EditCorrection correction={editing} shownBy={shownBy} onClose={() => setEditing(undefined)} />}
      {refusing && <Refuse correction={refusing} shownBy={shownBy} onClose={() => setRefusing(undefined)} />}
    </div>
  );
}

function Refuse({ correction, shownBy, onClose }: { correction: Correction; shownBy: Route; onClose: () => void }) {
  const { by } = useSession();
  const no = decisionFor(correction, "no");
  return (
    <FormDialog
      title={`${no.label} this correction?`}
      action={no.label}
      danger
      write={async (api, values) => {
        await no.send(api, correction, { by, reason: values.text("reason") });
        toast(`${no.done}.`);
      }}
      waitFor={shownBy}
      onClose={onClose}
    >
      <Claim of={correction} size="line" />
      <Input label="Reason" name="reason" hint="Optional. It goes into the correction's history." />
    </FormDialog>
  );
}
