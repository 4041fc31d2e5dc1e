import type { ComponentChildren, ComponentProps } from "preact";
import { useId } from "preact/hooks";

interface Labelled {
  label: string;
  hint?: ComponentChildren;
}

type Control = (link: { id: string; "aria-describedby"?: string }) => ComponentChildren;

function Field({ label, hint, kind, children }: Labelled & { kind?: string; children: Control }) {
  const id = useId();
  return (
    <div class="field" data-kind={kind}>
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Input({ label, hint, ...input }: Labelled & ComponentProps<"input">) {
  return (
    <Field label={label} hint={hint} kind={input.type === "checkbox" ? "checkbox" : undefined}>
      {(link) => <input autocomplete="off" {...link} {...input} />}
    </Field>
  );
}

export function TextArea({ label, hint, ...area }: Labelled & ComponentProps<"textarea">) {
  return (
    <Field label={label} hint={hint}>
      {(link) => <textarea dir="auto" rows={2} {...link} {...area} />}
    </Field>
  );
}

interface SelectProps extends Labelled, Omit<ComponentProps<"select">, "defaultValue"> {
  /** Labels, by value. */
  options: Record<string, string>;
  defaultValue?: string;
}

export function Select({ label, hint, options, defaultValue, ...select }: SelectProps) {
  // An attribute, unlike the `selected` property, does not undo the user's choice at the next render.
  const chosen = (value: string) => (value === defaultValue ? { defaultSelected: true } : {});
  return (
    <Field label={label} hint={hint}>
      {(link) => (
        <select {...link} {...select}>
          {Object.entries(options).map(([value, text]) => (
            <option key={value} value={value} {...chosen(value)}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface TabsProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}

/** One choice among a few, all in view. */
export function Tabs<Value extends string>({ label, options, value, onChange }: TabsProps<Value>) {
  return (
    <fieldset class="tabs" aria-label={label}>
      {(Object.keys(options) as Value[]).map((each) => (
        <button key={each} type="button" aria-pressed={each === value} onClick={() => onChange(each)}>
          {options[each]}
        </button>
      ))}
    </fieldset>
  );
}
