import type { Input, Reply } from "errata/client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useWrite } from "../../api/queries.ts";
import { Button } from "../../ui/button.tsx";
import { type FormValues, onSubmit } from "../../ui/form-values.ts";
import { Failure } from "../../ui/states.tsx";
import { toast } from "../../ui/toasts.tsx";

export type Stored = Reply<"GET /settings">;
export type Changes = Input<"PATCH /settings">;

interface PanelProps {
  title: string;
  about: string;
  children: ComponentChildren;
}

export function Panel({ title, about, children }: PanelProps) {
  return (
    <section class="panel" aria-label={title}>
      <div>
        <h2>{title}</h2>
        <p class="muted">{about}</p>
      </div>
      {children}
    </section>
  );
}

/** Settings that are saved together. */
export function Group({ changes, children, ...panel }: PanelProps & { changes: (values: FormValues) => Changes }) {
  const [touched, setTouched] = useState(false);
  const save = useWrite((api, values: FormValues) => api.call("PATCH /settings", changes(values)), {
    onSuccess() {
      setTouched(false);
      toast("Saved.");
    },
  });
  return (
    <Panel {...panel}>
      <form class="card padded stack" onInput={() => setTouched(true)} onSubmit={onSubmit(save.mutate)}>
        {children}
        {save.error && <Failure error={save.error} />}
        {touched && (
          <footer class="row end">
            <Button type="submit" tone="primary" busy={save.isPending}>
              Save
            </Button>
          </footer>
        )}
      </form>
    </Panel>
  );
}
