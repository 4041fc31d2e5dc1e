/** What a form holds, read by field name. A blank field reads as undefined. */
export class FormValues {
  readonly #data: FormData;
  readonly #atFirst: FormData;

  constructor(form: HTMLFormElement) {
    this.#data = new FormData(form);
    const untouched = form.cloneNode(true) as HTMLFormElement;
    untouched.reset();
    this.#atFirst = new FormData(untouched);
  }

  /** Whether the user has changed what the field started with. */
  isChanged(name: string): boolean {
    return this.#data.get(name) !== this.#atFirst.get(name);
  }

  exact(name: string): string {
    return String(this.#data.get(name) ?? "");
  }

  text(name: string): string | undefined {
    return this.exact(name).trim() || undefined;
  }

  number(name: string): number | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : Number(text);
  }

  /** Split at commas. */
  list(name: string): string[] {
    return (this.text(name) ?? "").split(",").flatMap((item) => item.trim() || []);
  }

  /** The values of the ticked boxes that share a name. */
  ticked(name: string): string[] {
    return this.#data.getAll(name).map(String);
  }

  isTicked(name: string): boolean {
    return this.#data.has(name);
  }

  /** A `datetime-local` field is in the browser's time zone, where the API would take it for UTC. */
  instant(name: string): string | undefined {
    const text = this.text(name);
    return text && new Date(text).toISOString();
  }
}

/** The other way: an instant as a `datetime-local` field's value. */
export function localTime(iso: string): string {
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function onSubmit(handle: (values: FormValues) => void) {
  return (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    handle(new FormValues(event.currentTarget));
  };
}

/** Ctrl+Enter or ⌘+Enter sends a form from inside a text area. */
export function submitOnEnter(event: KeyboardEvent & { currentTarget: HTMLFormElement }): void {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
}
