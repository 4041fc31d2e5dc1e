import { parsePatch } from "diff";
import { useMemo } from "preact/hooks";
import { Runs, useDiff } from "./diff.tsx";
import { count } from "./format.ts";

/** Nobody reviews more than this, and a source can have a million. */
const MAX_LINES = 300;

interface Line {
  sign: string;
  text: string;
  /** The line that this one took the place of, or the other way round. */
  counterpart?: string;
}

function linesOf(patch: string): Line[] {
  const hunks = parsePatch(patch)[0]?.hunks ?? [];
  const lines = hunks.flatMap((hunk, index) => (index > 0 ? ["…", ...hunk.lines] : hunk.lines));
  const parsed = lines.map((line): Line => ({ sign: line.charAt(0), text: line.slice(1) }));
  let removed: Line[] = [];
  for (const line of parsed.slice(0, MAX_LINES)) {
    if (line.sign === "-") removed.push(line);
    else if (line.sign !== "+") removed = [];
    const old = line.sign === "+" ? removed.shift() : undefined;
    if (old) [old.counterpart, line.counterpart] = [line.text, old.text];
  }
  return parsed;
}

/** A unified diff, with the changed words marked in each changed line. */
export function Patch({ of }: { of: string }) {
  const lines = useMemo(() => linesOf(of), [of]);
  if (lines.length === 0) return <p class="muted">Its text reads the same.</p>;
  return (
    <div class="patch">
      {lines.slice(0, MAX_LINES).map((line, index) => (
        <p key={index} data-sign={line.sign}>
          {line.counterpart === undefined ? (
            <span>{line.text}</span>
          ) : (
            <Reworded {...line} counterpart={line.counterpart} />
          )}
        </p>
      ))}
      {lines.length > MAX_LINES && <p data-sign="…">and {count(lines.length - MAX_LINES, "more line")}</p>}
    </div>
  );
}

function Reworded({ sign, text, counterpart }: Required<Line>) {
  const isOld = sign === "-";
  const { before, after } = useDiff(isOld ? text : counterpart, isOld ? counterpart : text);
  return <span>{isOld ? <Runs of={before} mark="del" /> : <Runs of={after} mark="ins" />}</span>;
}
