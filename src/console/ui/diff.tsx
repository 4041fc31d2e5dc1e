import { diffArrays } from "diff";
import { useMemo } from "preact/hooks";

/** Past this many changed words, two texts have too little in common for a diff to help, and it would be slow. */
const MAX_EDITS = 300;

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
const wordsOf = (text: string) => Array.from(segmenter.segment(text), ({ segment }) => segment);

interface Run {
  text: string;
  changed: boolean;
}

/** Each text as runs that the other has or lacks. */
export function useDiff(before: string, after: string): { before: Run[]; after: Run[] } {
  return useMemo(() => {
    const changes = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MAX_EDITS });
    if (!changes) return { before: [{ text: before, changed: false }], after: [{ text: after, changed: false }] };
    const side = (without: "added" | "removed") =>
      joinPhrases(
        changes
          .filter((change) => !change[without])
          .map(({ value, added, removed }) => ({ text: value.join(""), changed: added || removed })),
      );
    return { before: side("added"), after: side("removed") };
  }, [before, after]);
}

/** Changed words with only a space between them read as one change. */
function joinPhrases(runs: Run[]): Run[] {
  const joined: Run[] = [];
  for (const [index, run] of runs.entries()) {
    const last = joined.at(-1);
    const changed = run.changed || Boolean(!run.text.trim() && last?.changed && runs[index + 1]?.changed);
    if (last?.changed === changed) last.text += run.text;
    else joined.push({ text: run.text, changed });
  }
  return joined;
}

export function Runs({ of, mark: Mark }: { of: Run[]; mark: "del" | "ins" }) {
  return <>{of.map(({ text, changed }, index) => (changed ? <Mark key={index}>{text}</Mark> : text))}</>;
}

interface DiffProps {
  before: string;
  after: string;
  labels: [before: string, after: string];
  /** `line` clips each text to one line, for lists. */
  size?: "large" | "line";
}

export function Diff({ before, after, labels, size }: DiffProps) {
  const runs = useDiff(before, after);
  return (
    <span class="diff" data-size={size}>
      <span class="before">
        <b>{labels[0]}</b>{" "}
        <bdi>
          <Runs of={runs.before} mark="del" />
        </bdi>
      </span>{" "}
      <span class="after">
        <b>{labels[1]}</b>{" "}
        <bdi>
          <Runs of={runs.after} mark="ins" />
        </bdi>
      </span>
    </span>
  );
}

/** One text, laid out as a diff is, so that the two line up in a list. */
export function Statement({ label, text, size }: { label: string; text: string } & Pick<DiffProps, "size">) {
  return (
    <span class="diff" data-size={size}>
      <span class="after">
        <b>{label}</b> <bdi>{text}</bdi>
      </span>
    </span>
  );
}
