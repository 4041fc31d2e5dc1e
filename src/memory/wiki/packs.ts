import { composePage } from "./markdown/front-matter.ts";
import { CONVENTIONS_TYPE } from "./markdown/split.ts";
import { INDEX_PATH, LOG_PATH } from "./path.ts";
import type { Vault } from "./vault.ts";

export type PackName = Vault["pack"];

interface Pack {
  purpose: string;
  /** The kinds of page: where each goes, its `type`, and what it holds. */
  kinds: { folder: string; type: string; holds: string }[];
}

export const CONVENTIONS_PATH = "conventions.md";
export const SOURCES = { folder: "sources", type: "Source", holds: "What one source says" };
export const ANSWERS = { folder: "answers", type: "Answer", holds: "An answer that was worth keeping" };

const PACKS: Record<PackName, Pack> = {
  personal: {
    purpose: "What one person or team has learned, by topic.",
    kinds: [
      { folder: "topics", type: "Topic", holds: "All that is known of one subject" },
      { folder: "people", type: "Person", holds: "Who someone is, and what they work on" },
      { folder: "projects", type: "Project", holds: "A goal, its state and the decisions made" },
      SOURCES,
      ANSWERS,
    ],
  },
  research: {
    purpose: "A field's ideas and evidence. A claim names its source, and where sources disagree the page says so.",
    kinds: [
      { folder: "concepts", type: "Concept", holds: "One idea: its definition, and how it relates to others" },
      { folder: "methods", type: "Method", holds: "How something is done or measured, and its limits" },
      { folder: "findings", type: "Finding", holds: "One claim, with the evidence for and against it" },
      { folder: "entities", type: "Entity", holds: "A person, organisation, product or data set" },
      SOURCES,
      ANSWERS,
    ],
  },
  "data-catalog": {
    purpose: "What an organisation's data means. A page on an asset gives the asset's URI as its `resource`.",
    kinds: [
      { folder: "datasets", type: "Dataset", holds: "A group of tables, its owner and how often it is loaded" },
      { folder: "tables", type: "Table", holds: "What a row is, the columns under `# Schema`, and the joins" },
      { folder: "metrics", type: "Metric", holds: "A definition, with its query under `# Examples`" },
      { folder: "glossary", type: "Term", holds: "A word of the business, and where the data has it" },
      SOURCES,
      ANSWERS,
    ],
  },
};

const CONVENTIONS_SUMMARY = "How the pages of this vault are written.";

/** The pages that a new vault has, by path. */
export function starterPages({ pack, createdAt }: Vault): Record<string, string> {
  const listing = `# About this vault\n\n* [Conventions](${CONVENTIONS_PATH}) - ${CONVENTIONS_SUMMARY}`;
  return {
    [INDEX_PATH]: composePage({ okf_version: "0.2" }, listing),
    [LOG_PATH]: `# Log\n\n## ${createdAt.slice(0, 10)}\n* **Initialization**: Started from the ${pack} pack.\n`,
    [CONVENTIONS_PATH]: composePage(
      { type: CONVENTIONS_TYPE, title: "Conventions", description: CONVENTIONS_SUMMARY },
      conventionsOf(pack),
    ),
  };
}

export function conventionsOf(pack: PackName): string {
  const { purpose, kinds } = PACKS[pack];
  return [
    "# Purpose",
    "",
    purpose,
    "",
    "# Kinds of page",
    "",
    "| Folder | `type` | Holds |",
    "|---|---|---|",
    ...kinds.map(({ folder, type, holds }) => `| \`${folder}/\` | ${type} | ${holds} |`),
    "",
    "# Rules",
    "",
    "* A page is about one thing. Add to the page that exists before you start another.",
    "* Its front matter has a `type`, a `title` and a `description` of one sentence.",
    "* It links to the pages that it mentions, from the top of the vault: `[Title](/folder/name.md)`.",
    "* It lists what it was written from in `sources`, and for readers under `# Citations`.",
  ].join("\n");
}
