import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

interface Titled {
  title: string;
  about?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Page({ title, about, actions, children }: Titled) {
  useEffect(() => {
    document.title = `${title} · Errata`;
  }, [title]);
  return (
    <div class="page">
      <header class="heading">
        <div>
          <h1>{title}</h1>
          {about && <p class="muted">{about}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

/** A titled part of a page. `card` puts it on a surface of its own. */
export function Section({ title, about, actions, card, children }: Titled & { card?: boolean }) {
  return (
    <section class={card ? "section card padded" : "section"} aria-label={title}>
      <header class="heading">
        <div>
          <h2>{title}</h2>
          {about && <p class="muted">{about}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </header>
      {children}
    </section>
  );
}
