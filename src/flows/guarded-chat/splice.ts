const SENTENCE_END = /[.!?]["')*]*(?:\s+|$)|[。！？\n]\s*/g;

/** What to send after `sent`, so that the client ends up with `answer`. Undefined: the two cannot be joined. */
export function restOf(answer: string, sent: string, isStructured: boolean): string | undefined {
  if (!sent.trim()) return answer;
  const whole = after(answer, sent);
  if (whole !== undefined || isStructured) return whole;

  // The model was asked to begin with what was sent, and has begun in its own way.
  const end = [...sent.matchAll(SENTENCE_END)].at(-1);
  const unfinished = sent.slice(end ? end.index + end[0].length : 0);
  if (!unfinished.trim()) return /\s$/.test(sent) || !answer ? answer : ` ${answer}`;
  return after(answer, unfinished) ?? `…\n\n${answer}`;
}

function after(text: string, start: string): string | undefined {
  const [whole, opening] = [text.trimStart(), start.trimStart()];
  return whole.startsWith(opening) ? whole.slice(opening.length) : undefined;
}
