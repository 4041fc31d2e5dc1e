import { parsePatch } from "diff";
import { useMemo, useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { Runs, useDiff } from "./diff.tsx";
import { count } from "./format.ts";

/** A source can have a million, so the rest wait to be asked for. */
const LINES_AT_ONCE = 300;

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
  for (const line of parsed) {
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
  const [shown, setShown] = useState(LINES_AT_ONCE);
  if (lines.length === 0) return <p class="muted">Its text reads the same.</p>;
  return (
    <div class="patch">
      {lines.slice(0, shown).map((line, index) => (
        <p key={index} data-sign={line.sign}>
          {line.counterpart === undefined ? (
            <span>{line.text}</span>
          ) : (
            <Reworded {...line} counterpart={line.counterpart} />
          )}
        </p>
      ))}
      {lines.length > shown && (
        <p data-sign="…">
          <span>
            and {count(lines.length - shown, "more line")}{" "}
            <Button onClick={() => setShown(shown * 4)}>Show more</Button>
          </span>
        </p>
      )}
    </div>
  );
}

function Reworded({ sign, text, counterpart }: Required<Line>) {
  const isOld = sign === "-";
  const { before, after } = useDiff(isOld ? text : counterpart, isOld ? counterpart : text);
  return <span>{isOld ? <Runs of={before} mark="del" /> : <Runs of={after} mark="ins" />}</span>;
}
