import * as icons from "lucide-preact";
import type { PageEntry } from "../shell/page.ts";
import { Agents } from "./agents/agents.tsx";
import { Audit } from "./audit/audit.tsx";
import { Corrections } from "./corrections/corrections.tsx";
import { Feedback } from "./feedback/feedback.tsx";
import { FailedJobs, Jobs } from "./jobs/jobs.tsx";
import { Keys } from "./keys/keys.tsx";
import { Misses } from "./misses/misses.tsx";
import { Overview } from "./overview/overview.tsx";
import { Playground } from "./playground/playground.tsx";
import { Queue, QueueLength } from "./queue/queue.tsx";
import { Sessions } from "./sessions/sessions.tsx";
import { Settings } from "./settings/settings.tsx";
import { Sources } from "./sources/sources.tsx";
import { Webhooks } from "./webhooks/webhooks.tsx";
import { Wiki } from "./wiki/wiki.tsx";

const everyDomain = "admin of every domain";

/** Every page, in the navigation's order. */
export const PAGES: PageEntry[] = [
  { group: "Review", path: "/queue", title: "Queue", icon: icons.Inbox, View: Queue, Count: QueueLength },
  { group: "Review", path: "/corrections", title: "Corrections", icon: icons.SpellCheck, View: Corrections },
  { group: "Review", path: "/playground", title: "Playground", icon: icons.FlaskConical, View: Playground },
  { group: "Traffic", path: "/overview", title: "Overview", icon: icons.ChartLine, View: Overview },
  { group: "Traffic", path: "/misses", title: "Misses", icon: icons.SearchX, View: Misses },
  { group: "Traffic", path: "/feedback", title: "Feedback", icon: icons.MessageSquare, View: Feedback },
  { group: "Memory", path: "/sessions", title: "Sessions", icon: icons.MessagesSquare, View: Sessions },
  { group: "Memory", path: "/agents", title: "Agents", icon: icons.Bot, View: Agents },
  { group: "Memory", path: "/wiki", title: "Wiki", icon: icons.BookOpen, View: Wiki },
  { group: "Manage", path: "/sources", title: "Sources", icon: icons.FileText, View: Sources },
  {
    group: "Manage",
    path: "/jobs",
    title: "Jobs",
    icon: icons.Timer,
    View: Jobs,
    Count: FailedJobs,
    needs: everyDomain,
  },
  { group: "Manage", path: "/webhooks", title: "Webhooks", icon: icons.Webhook, View: Webhooks, needs: "admin" },
  { group: "Manage", path: "/keys", title: "Keys", icon: icons.KeyRound, View: Keys, needs: "admin" },
  { group: "Manage", path: "/audit", title: "Audit trail", icon: icons.ScrollText, View: Audit, needs: "admin" },
  { group: "Manage", path: "/settings", title: "Settings", icon: icons.Settings, View: Settings, needs: everyDomain },
];
