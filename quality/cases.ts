import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { type Form, formOf } from "../src/memory/corrections/claim/texts.ts";
import { textsOf } from "../src/memory/corrections/evaluation/collection.ts";
import type { Asked } from "../src/text/conversation.ts";

/** `train` shapes the adapters, `dev` the weights and thresholds, and `test` nothing. */
export type Part = "train" | "dev" | "test";

export interface Query extends Asked {
  expect: number | null;
}

export interface Check extends Query {
  answer: string;
  /** `near` says the mistake's words of something else, and `other` is any other answer that must pass. */
  label?: "wrong" | "right" | "near" | "other";
  /** The correction that it was written against. */
  about?: number;
  /** The sentence that decides it, in a longer answer. */
  quote?: string;
}

export interface Written {
  kind?: "rule";
  wrong?: string;
  correct: string;
  question?: string;
  keywords?: string[];
  /** The mistaken sentence, in a pasted reply. */
  quote?: string;
}

/** One company's or topic's corrections, and the cases that are scored against them. */
export interface Group {
  set: string;
  corrections: Written[];
  checks: Check[];
  queries: Query[];
}

/** A group's corrections are all of one form, so that each form has its own weights and thresholds. */
export function ofForm(form: Form, groups: readonly Group[]): Group[] {
  return groups.filter(({ corrections: [first] }) => first && formOf(textsOf(first, 0)) === form);
}

export function groupsOf(part: Part): Group[] {
  const root = new URL(`cases/${part}/`, import.meta.url);
  return readdirSync(root).flatMap((set) =>
    readdirSync(new URL(set, root)).flatMap((file) => groupsIn(new URL(`${set}/${file}`, root).pathname, set)),
  );
}

/** A file holds one group, or several under `groups`. */
export function groupsIn(path: string, set = basename(path, ".json")): Group[] {
  const file: Partial<Group> & { groups?: Partial<Group>[] } = JSON.parse(readFileSync(path, "utf8"));
  return (file.groups ?? [file]).map(({ corrections = [], checks = [], queries = [] }) => ({
    set,
    corrections,
    checks,
    queries,
  }));
}
