import { useEffect, useState } from "preact/hooks";

type Scheme = "light" | "dark";

const STORED = "errata.scheme";
const system = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();

function current(): Scheme {
  const chosen = localStorage.getItem(STORED);
  return chosen === "dark" || (chosen !== "light" && system.matches) ? "dark" : "light";
}

function apply(): void {
  document.documentElement.style.colorScheme = current();
  changes.dispatchEvent(new Event("change"));
}

apply();
system.addEventListener("change", apply);

/** Choosing what the system has goes back to following it. */
export function setScheme(scheme: Scheme): void {
  if ((scheme === "dark") === system.matches) localStorage.removeItem(STORED);
  else localStorage.setItem(STORED, scheme);
  apply();
}

export function useScheme(): Scheme {
  const [scheme, setShown] = useState(current);
  useEffect(() => {
    const follow = () => setShown(current());
    changes.addEventListener("change", follow);
    return () => changes.removeEventListener("change", follow);
  }, []);
  return scheme;
}
