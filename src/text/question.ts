const QUESTION_WORD = "question|query|user|customer|shopper|frage|pregunta|pergunta|domanda|вопрос|问题|質問|질문";
const TAGGED_QUESTION = new RegExp(`<(\\w{0,20}(?:${QUESTION_WORD})\\w{0,20})>([^<]{1,4000})</\\1>`, "giu");
/** "Question: …", "### User query", up to the end of the paragraph. */
const LABELLED_QUESTION = new RegExp(
  `(?:^|(?<=[.!?"] ))[#*\\[ ]{0,6}(?:\\p{L}{1,20}(?:'s)? )?(?:${QUESTION_WORD}|Q)(?: (?:message|input|asks|says))?[*\\] ]{0,3}(?:[:：]|\\n)[*\\s]{0,6}(?=((?:.{1,4000}\\n?){1,8}))`,
  "gimu",
);
/** A question with its answer is part of a pasted FAQ. */
const ANSWERED = /^.*(?:\n| )\W{0,3}(?:A|Answer)\W{0,3}: ?\W{0,3}\w/;
const OPENING_TAG = /<(?!(?:[abiup]|em|br|strong|code|span)\b)([a-z][\w-]{0,30})(?: [^<>]{0,200})?>/i;
const CLOSING_TAG = /^[\s\S]*<\/[a-z][\w-]{0,30}>/i;
/** A line such as an app puts above or within what it pastes. */
const PASTE_MARK =
  /^\W{0,6}(?:\w+ ){0,2}(?:context|sources?|results?|documents?|docs?|excerpts?|snippets?|passages?|retrieved|references?|knowledge|background|notes|articles?|text)\b[^.?\n]{0,30}(?::|$)|^\W{0,2}\[\w{1,10} ?\d{0,2}\]|^-{3}/im;
/** Beside a question, more than this in several paragraphs was pasted, with or without a mark. */
const LONGEST_PREAMBLE = 400;

/** Parts what the user asks from the search results or documents that an app has pasted around it. */
export function questionIn(message: string): { question: string; pasted: string } {
  const question = (labelledIn(message) ?? outsideTags(message) ?? besidePaste(message) ?? message).trim();
  return { question, pasted: message.replace(question, "").trim() };
}

function labelledIn(message: string): string | undefined {
  const [tagged] = [...message.matchAll(TAGGED_QUESTION)].slice(-1);
  if (tagged) return tagged[2];
  const labelled = [...message.matchAll(LABELLED_QUESTION)].findLast(([, text = ""]) => !ANSWERED.test(text));
  const lines = labelled?.[1]?.split("\n") ?? [];
  const paste = lines.findIndex((line, i) => i > 0 && (PASTE_MARK.test(line) || /^\w+:\s*$/.test(line)));
  // "I'm on Pro. Quick question: how much is it?" is all the user's own.
  const isAside = !message.includes("\n") && !PASTE_MARK.test(message);
  return labelled && !isAside ? lines.slice(0, paste < 0 ? undefined : paste).join("\n") : undefined;
}

function outsideTags(message: string): string | undefined {
  const opening = OPENING_TAG.exec(message);
  const tagged = opening && CLOSING_TAG.exec(message)?.[0];
  if (!tagged) return undefined;
  return message.slice(tagged.length).trim() || message.slice(0, opening.index).trim() || undefined;
}

/** With no label, the question is the first or the last line. */
function besidePaste(message: string): string | undefined {
  const lines = message.split("\n").filter((line) => line.trim());
  const [first = "", last = ""] = [lines[0], lines.at(-1)];
  const isListed = (line: string) => PASTE_MARK.test(line) || /^\s*(?:[-*•§]|\d+[.)])|:\s*$/.test(line);
  const asks = (line: string) => /[?？]/.test(line) && !isListed(line);
  const question = [last, first].find(asks) ?? [last, first].find((line) => !isListed(line));
  if (lines.length < 2 || question === undefined) return undefined;
  const bothAsk = asks(first) && asks(last);
  const isPasted = lines.some((line) => PASTE_MARK.test(line)) || lines.filter(isListed).length > 1;
  const isLong = lines.length > 2 && message.length - question.length > LONGEST_PREAMBLE && asks(question);
  return isPasted || isLong ? (bothAsk ? `${first}\n${last}` : question) : undefined;
}
