import { type LucideIcon, Tag } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { navigate, useSearch } from "wouter-preact/use-browser-location";
import { useSession } from "../api/session.ts";

/** Long enough to span the gap between two keystrokes. */
const SETTLE_MS = 250;

/** A value, once it has stopped changing. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** A filter that lives in the address, so that it survives a reload and can be linked to. */
export function useFilter(name: string): [value: string, set: (value: string) => void] {
  // Not the router's `useSearchParams`, which decodes twice and so reads "50%25" as "50%".
  const params = new URLSearchParams(useSearch());
  const set = (value: string) => {
    const url = new URL(location.href);
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
    navigate(url, { replace: true });
  };
  return [params.get(name) ?? "", set];
}

/** The same, for one of a few choices. */
export function useChoice<Value extends string>(name: string, options: Record<Value, string>, initial: NoInfer<Value>) {
  const [given, onChange] = useFilter(name);
  return { options, value: given && Object.hasOwn(options, given) ? (given as Value) : initial, onChange };
}

interface FilterProps {
  /** The name that `useFilter` reads it by. */
  name: string;
  label: string;
  icon: LucideIcon;
  list?: string;
}

export function TextFilter({ name, label, icon: Icon, list }: FilterProps) {
  const [value, setValue] = useFilter(name);
  const [typed, setTyped] = useState(value);
  const settled = useSettled(typed);
  useEffect(() => setTyped(value), [value]);
  useEffect(() => {
    if (settled !== value) setValue(settled);
  }, [settled]);
  return (
    <label class="filter" data-name={name}>
      <Icon />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        list={list}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
    </label>
  );
}

/** The id of the list of domains that the frame renders, for an input's `list`. */
export const KNOWN_DOMAINS = "known-domains";

export function DomainFilter() {
  const { me } = useSession();
  return me.domains?.length === 1 ? null : <TextFilter name="domain" label="Domain" icon={Tag} list={KNOWN_DOMAINS} />;
}
