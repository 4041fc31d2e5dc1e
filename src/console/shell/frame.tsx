import { Compass, Lock, LogOut, Menu, Moon, Sun, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { Link, Redirect, useLocation } from "wouter-preact";
import { useRead } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { PAGES } from "../pages/pages.ts";
import { IconButton } from "../ui/button.tsx";
import { KNOWN_DOMAINS } from "../ui/filters.tsx";
import { setScheme, useScheme } from "../ui/scheme.ts";
import { Empty, Failure } from "../ui/states.tsx";
import { Brand } from "./brand.tsx";
import { mayOpen, type PageEntry } from "./page.ts";

const HOME = "/queue";

export function Frame({ signOut }: { signOut: () => void }) {
  const [path] = useLocation();
  const [menuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const page = PAGES.find((page) => `${path}/`.startsWith(`${page.path}/`));

  // What a page load would do: a keyboard or a screen reader starts at the new content.
  useEffect(() => {
    setMenuOpen(false);
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);

  return (
    <div class="frame">
      <aside class="sidebar" data-open={menuOpen}>
        <div class="masthead">
          <Brand />
          <IconButton
            label="Menu"
            icon={menuOpen ? X : Menu}
            aria-expanded={menuOpen}
            onClick={() => setMenuOpen(!menuOpen)}
          />
        </div>
        <Navigation current={page} onChoose={() => setMenuOpen(false)} />
        <Account signOut={signOut} />
      </aside>
      <main ref={main} tabIndex={-1}>
        <Guard key={path}>{path === "/" ? <Redirect to={HOME} replace /> : <Content page={page} />}</Guard>
      </main>
      <KnownDomains />
    </div>
  );
}

function Navigation({ current, onChoose }: { current?: PageEntry; onChoose: () => void }) {
  const session = useSession();
  const groups = Map.groupBy(
    PAGES.filter((page) => mayOpen(page, session)),
    (page) => page.group,
  );
  return (
    <nav aria-label="Main">
      {[...groups].map(([group, pages]) => (
        <div key={group}>
          <small>{group}</small>
          {pages.map(({ path, title, icon: Icon, Count }) => (
            <Link key={path} href={path} aria-current={path === current?.path ? "page" : undefined} onClick={onChoose}>
              <Icon />
              {title}
              {Count && <Count />}
            </Link>
          ))}
        </div>
      ))}
    </nav>
  );
}

function Account({ signOut }: { signOut: () => void }) {
  const { me, by } = useSession();
  const other = useScheme() === "dark" ? "light" : "dark";
  const reach = [me.tenant.name, me.role, me.domains?.join(", ")].filter(Boolean).join(" · ");
  return (
    <footer class="account">
      <div>
        <strong>{by}</strong>
        <small title={reach}>{reach}</small>
      </div>
      <IconButton
        label={`Use the ${other} theme`}
        icon={other === "dark" ? Moon : Sun}
        onClick={() => setScheme(other)}
      />
      <IconButton label="Sign out" icon={LogOut} onClick={signOut} />
    </footer>
  );
}

function Content({ page }: { page?: PageEntry }) {
  const session = useSession();
  if (page && mayOpen(page, session)) return <page.View />;
  return (
    <Empty icon={page ? Lock : Compass} title={page ? `${page.title} needs an ${page.needs}` : "There is no such page"}>
      <Link href={HOME} className="button">
        Go to the queue
      </Link>
    </Empty>
  );
}

/** Keeps a fault in one page from taking the navigation with it. */
function Guard({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary(reportError);
  return error ? <Failure error={error} retry={retry} /> : children;
}

/** Suggestions only. A domain is whatever a correction names, so any can be typed. */
function KnownDomains() {
  const { me } = useSession();
  const report = useRead("GET /report", {}, { enabled: !me.domains, staleTime: "static" });
  const domains = me.domains ?? report.data?.byDomain.flatMap(({ domain }) => domain ?? []).slice(0, 200) ?? [];
  return (
    <datalist id={KNOWN_DOMAINS}>
      {domains.map((domain) => (
        <option key={domain} value={domain} />
      ))}
    </datalist>
  );
}
