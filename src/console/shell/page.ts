import type { LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";
import type { Session } from "../api/session.ts";

export interface PageEntry {
  /** It also gets every path below this one. */
  path: `/${string}`;
  title: string;
  icon: LucideIcon;
  /** Its heading in the navigation. */
  group: string;
  View: ComponentType;
  /** Beside its name in the navigation. */
  Count?: ComponentType;
  /** Default: any key that can sign in. */
  needs?: "admin" | "admin of every domain";
}

export function mayOpen({ needs }: PageEntry, { isAdmin, me }: Session): boolean {
  return !needs || (isAdmin && (needs === "admin" || !me.domains));
}
