import type { Errata, Route } from "errata/client";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useWrite } from "../api/queries.ts";
import { Button, IconButton } from "./button.tsx";
import { type FormValues, onSubmit, submitOnEnter } from "./form-values.ts";
import { Failure } from "./states.tsx";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children?: ComponentChildren;
}

/** Open for as long as it is rendered. The browser traps the focus, and closes it on Escape. */
export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("input, textarea, select, [type=submit]")?.focus();
    // Closing, unlike removal, gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={ref} class={wide ? "dialog wide" : "dialog"} aria-labelledby={titleId} onCancel={onClose}>
      <header class="heading">
        <h2 id={titleId}>{title}</h2>
        <IconButton label="Close" icon={X} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

interface FormDialogProps<Result> extends DialogProps {
  /** The submit button's label. */
  action: string;
  danger?: boolean;
  write: (api: Errata, values: FormValues) => Promise<Result>;
  /** Shows a refusal in the form's own way. What it gives nothing for is shown as any other. */
  explain?: (error: Error) => ComponentChildren;
  waitFor?: Route;
  onDone?: (result: Result) => void;
}

/** A form that makes one change. It closes on success, and on a refusal says why and keeps what was typed. */
export function FormDialog<Result>(props: FormDialogProps<Result>) {
  const { action, danger, write, explain, waitFor, onDone, children, ...dialog } = props;
  const change = useWrite(write, { waitFor });
  const onSuccess = (result: Result) => {
    dialog.onClose();
    onDone?.(result);
  };
  const submit = onSubmit((values) => change.isPending || change.mutate(values, { onSuccess }));
  return (
    <Dialog {...dialog}>
      <form class="stack" onSubmit={submit} onKeyDown={submitOnEnter}>
        {children}
        {change.error && (explain?.(change.error) || <Failure error={change.error} />)}
        <footer class="row end">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" tone={danger ? "danger" : "primary"} busy={change.isPending}>
            {action}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
