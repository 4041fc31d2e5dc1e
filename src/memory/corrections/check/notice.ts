import type { Context } from "../../../core/context.ts";
import { appSettingsOf } from "../../../core/settings/apps.ts";
import { read } from "../../../text/statements.ts";
import { isReply } from "../../../text/token.ts";
import { plain } from "../../../text/visible.ts";
import { isBare } from "../claim/bare-value.ts";
import { afterSubject, type Claim, claimOf } from "../claim/claim.ts";
import type { Correction } from "../correction.ts";

const MOST_FACTS = 3;
/** In characters. A longer correct text gives only its first sentences. */
const LONGEST_FACT = 600;
/** In characters. A bare text that is longer, such as "Weekdays from 9 am to 5 pm", still tells its reader something. */
const LONGEST_VALUE = 20;
const NUMBER = /\d(?:[\d.,]*\d)?/;

/** The index keeps a correction until it changes, and each block would read its texts again. */
const worded = new WeakMap<Correction, string>();

/** What a user reads in place of a withheld answer: the app's notice and, unless it says not, the approved facts. */
export function noticeFor(ctx: Pick<Context, "tenant" | "caller">, mistakes: readonly Correction[]): string {
  const { withheldNotice, withheldShowsFact } = appSettingsOf(ctx);
  const facts = new Set<string>();
  for (const correction of withheldShowsFact ? mistakes : []) {
    const fact = worded.get(correction) ?? factOf(correction);
    worded.set(correction, fact);
    if (fact && facts.add(fact).size === MOST_FACTS) break;
  }
  return [withheldNotice, ...facts].join(" ");
}

/** Empty for a rule, which is not for end users, and for a bare value of which nothing says what it is. */
function factOf(correction: Correction): string {
  if (correction.kind === "rule") return "";
  const claim = publicClaimOf(correction);
  const right = rightIn(claim, plain(correction.correctAnswer));
  const [opening] = read(right)[0]?.tokens ?? [];
  if (!opening) return "";
  const isBareValue = isBare({ wrongPattern: claim.wrong || (correction.question ? "" : right), correctAnswer: right });
  // This user may have asked the other way round, and a "No" would then mislead.
  const leansOnQuestion = isBareValue || isReply(opening) || opening.role === "pronoun";
  if (leansOnQuestion && claim.subject && (claim.wrong || correction.question))
    return asSentence(afterSubject(claim.subject, right));
  return isBareValue && right.length <= LONGEST_VALUE ? "" : asSentence(right);
}

/** A claim may take its subject from the keywords, which are not for end users. */
function publicClaimOf(correction: Correction): Claim {
  const { claim, wrongPattern } = correction;
  if (claim?.madeBy === "reviewer") return claimOf(correction);
  return claimOf({
    ...correction,
    keywords: [],
    entities: [],
    claim: null,
    wrongPattern: claim?.wrong ?? wrongPattern,
  });
}

function rightIn(
  { right, wrong, wrongValues: [wrongValue], rightValues: [value = ""], madeBy }: Claim,
  correct: string,
) {
  if (madeBy === "reviewer" || right === correct) return right;
  // A claim leaves out the middle of a long text.
  if (right.includes(" … ")) return firstSentences(correct);
  // What remains is a note, whose value has taken the wrong one's place. "60 now, not 90" leaves the unit unsaid.
  const isUnitless = wrongValue && NUMBER.exec(value)?.[0] === value;
  return isUnitless ? wrong.replace(wrongValue, () => wrongValue.replace(NUMBER, value)) : right;
}

function firstSentences(text: string): string {
  return text.length <= LONGEST_FACT
    ? text
    : text.slice(0, read(text).findLast(({ end }) => end <= LONGEST_FACT)?.end ?? 0);
}

function asSentence(text: string): string {
  // A full stop after an address or a command would be copied with it.
  return /[.!?。！？]["')”]?$|\/\S*$/.test(text)
    ? text
    : text + (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]$/u.test(text) ? "。" : ".");
}
