import type { Features } from "../../../platform/logistic.ts";
import type { Pair } from "../../../platform/models/model-process.ts";
import { paced } from "../../../platform/pace.ts";
import { type Asked, type Conversation, readConversation } from "../../../text/conversation.ts";
import { fingerprintOf } from "../../../text/fingerprint.ts";
import { isQuestion } from "../../../text/stance.ts";
import { isTitle, read, type Statement, statementsOf } from "../../../text/statements.ts";
import { NO_TERM } from "../../../text/term.ts";
import { spanInWhole, visible } from "../../../text/visible.ts";
import type { Inference } from "../claim/inference.ts";
import type { Texts } from "../claim/texts.ts";
import type { Entry } from "../index/domain-index.ts";
import type { Shelf } from "../index/search.ts";
import type { Collection } from "../retrieve/collection.ts";
import { alternativesTo, unlessAgreed } from "./alternatives.ts";
import { decideBreach, isCertainBreach, mayBreach } from "./breach.ts";
import { CandidateFinder, isSuspect, worthWeighing } from "./candidates.ts";
import { claimAgainst, decide, type Finding, ruled } from "./decision.ts";
import { type Candidate, candidateAt, type Evidence, hasMistake, isBeyondDoubt, withSurroundings } from "./evidence.ts";
import { Examples } from "./examples.ts";
import { forAudience, OtherDomains } from "./other-domains.ts";
import { breachTexts, leadFrom, type Passage, verifierTexts } from "./premise.ts";
import type { Verdict } from "./verdict.ts";
import { isOnSubject, isPlain, type Place, strengthOf } from "./word-evidence.ts";

/** Undefined: the verifier was wanted, and gave no answer. */
export type Verify = (...pair: Pair) => Promise<Inference | undefined>;

/** What an answer is checked against, and with. A stage that is left out is switched off. */
export interface Checker<C extends Texts> extends Collection<C> {
  verify?: Verify | undefined;
  /** Only a repeat of a known mistake blocks, and no other contradiction. */
  mistakesOnly?: boolean;
  /** Told of each stage's work, so that it can be scored. */
  onRanked?(correction: C, features: Features): void;
  onWeighed?(evidence: Evidence<C>): void;
}

export interface Checked extends Asked {
  answer: string;
}

/** Bounds on the models' work for one answer. Beyond them the words go on alone, and the verdict is degraded. */
const MOST_EMBEDDED = 200;
const MOST_VERIFIED = 40;
/** In characters. A passage ends with the first statement that has no candidate, or else at this length. */
const LONGEST_PASSAGE = 400;
/** How many statements back a lead or a correct value is sought. */
const LOOK_BEHIND = 8;
/** In log-odds. Where the verifier is this sure about the wrong statement, and the words agree, the right one is not read. */
const SETTLED = 3;

const SEVERITY: Finding<unknown>["says"][] = [
  "clear",
  "other_value",
  "unsure",
  "depends_on_audience",
  "right_in_another_domain",
  "wrong",
];

/** Reads, finds candidates, weighs their evidence, and decides. */
export async function check<C extends Texts>(
  checker: Checker<C>,
  checked: Checked,
): Promise<Omit<Verdict<C>, "degraded"> & { isCut: boolean }> {
  const examination = new Examination(checker, readConversation(checked));
  const answer = visible(checked.answer);
  if (examination.shelves.length > 0) {
    for await (const statement of paced(statementsOf(answer))) await examination.add(statement);
    await examination.end();
  }
  const hits = examination.findings.sort((a, b) => b.confidence - a.confidence || a.span.start - b.span.start);
  if (answer !== checked.answer) for (const hit of hits) hit.span = spanInWhole(checked.answer, hit.span);
  return {
    blocks: hits.filter(({ says }) => says === "wrong"),
    warnings: hits.flatMap((hit) =>
      hit.says === "wrong" || hit.says === "clear" ? [] : Object.assign(hit, { doubt: hit.says }),
    ),
    passed: hits.filter(({ says }) => says === "clear"),
    isCut: examination.isCut,
  };
}

/** One answer on its way through the pipeline. It is given statement by statement, so a stream is judged as a whole text is. */
export class Examination<C extends Texts> {
  readonly shelves: readonly Shelf<C>[];
  readonly finder: CandidateFinder<C>;
  readonly conversation: Conversation;
  /** The models did not read all of it. */
  isCut = false;

  readonly #checker: Checker<C>;
  readonly #examples: Examples<C>;
  readonly #otherDomains: OtherDomains<C>;
  readonly #findings = new Map<Entry<C>, Finding<C>>();
  /** The last few statements. */
  #before: Statement[] = [];
  #open: { before: Statement[]; statements: Statement[]; candidates: Candidate<C>[] } | undefined;
  #whole = { fingerprint: NO_TERM, start: 0, end: 0 };
  #embedded = 0;
  #verified = 0;

  constructor(checker: Checker<C>, conversation: Conversation) {
    this.#checker = checker;
    this.conversation = conversation;
    this.shelves = checker.index.shelves(checker.scope);
    this.finder = new CandidateFinder(checker, this.shelves, conversation);
    this.#examples = new Examples(this.shelves, conversation);
    this.#otherDomains = new OtherDomains(checker, this.shelves, async (index, checked) => {
      const verify = ++this.#verified > MOST_VERIFIED ? undefined : checker.verify;
      return (await check({ index, scope: {}, verify, mistakesOnly: true }, checked)).blocks.length > 0;
    });
  }

  get findings(): Finding<C>[] {
    return [...this.#findings.values()].map((finding) => forAudience(finding, this.#checker.scope));
  }

  /** Where the statements begin that have a candidate and no verdict yet. */
  get undecidedFrom(): number | undefined {
    return this.#open?.statements[0]?.start;
  }

  placeOf(statement: Statement, previous = this.#before.at(-1)): Place {
    return { statement, previous, conversation: this.conversation };
  }

  async add(statement: Statement): Promise<void> {
    if (isTitle(statement)) await this.#judgePassage();
    const candidates = await this.#candidatesAt(this.placeOf(statement));
    if (candidates.length > 0) this.#open ??= { before: this.#before, statements: [], candidates: [] };
    this.#open?.statements.push(statement);
    this.#open?.candidates.push(...candidates);

    const { fingerprint, start } = this.#whole;
    const opening = this.#before.length === 0 ? statement.start : start;
    this.#whole = { fingerprint: fingerprintOf([statement], fingerprint), start: opening, end: statement.end };
    this.#before = [...this.#before.slice(1 - LOOK_BEHIND), statement];
    for (const [entry, span] of this.#examples.follow(this.#before))
      this.#record(entry, ruled(entry, span, "nearBlock"));

    const length = this.#open?.statements.reduce((sum, { text }) => sum + text.length, 0) ?? 0;
    if (candidates.length === 0 || (length > LONGEST_PASSAGE && this.#open?.statements[1])) await this.#judgePassage();
  }

  /** Whatever the evidence, a correction blocks its own wrong text, passes its own correct one, and obeys its examples. */
  async end(): Promise<void> {
    await this.#judgePassage();
    const { fingerprint, ...span } = this.#whole;
    for (const entry of this.verbatim()) {
      if (this.#findings.get(entry)?.says === "wrong") continue;
      const inherited = entry.correction.inheritedWrong.find((text) => fingerprintOf(read(text)) === fingerprint);
      this.#findings.set(entry, await this.#otherDomains.review(entry, ruled(entry, span, "wrongText"), inherited));
    }
    for (const entry of new Set([...this.#findings.keys(), ...this.#examples.followed])) {
      const rule = this.#examples.pinned(entry) ?? (entry.correct === fingerprint && "correctText");
      if (rule) this.#findings.set(entry, ruled(entry, span, rule));
    }
  }

  /** The corrections whose wrong text is all that has been said, and that have this question or none. */
  verbatim(unfinished: readonly Statement[] = []): Entry<C>[] {
    const last = unfinished.at(-1) ?? this.#before.at(-1);
    const text = fingerprintOf(unfinished, this.#whole.fingerprint);
    const questions = new Set([NO_TERM, fingerprintOf(this.conversation.statements)]);
    return this.shelves.flatMap(({ domain, accepts }) =>
      [...questions]
        .flatMap((question) => domain.withWrongText(question, text, isQuestion(last?.tokens ?? [])))
        .filter(({ correction }) => accepts(correction)),
    );
  }

  /** Those that are to be weighed with their passage. */
  async #candidatesAt(place: Place): Promise<Candidate<C>[]> {
    const hinted = this.finder.hinted(place);
    const suspects = hinted.filter(isSuspect);
    const isSettled = suspects.some((each) => isBeyondDoubt(withSurroundings(each, [])));
    const chosen = isSettled ? [] : await this.#chosenByMeaning(place, hinted);
    const candidates = [...chosen, ...suspects.filter(({ entry }) => !chosen.some((each) => each.entry === entry))];

    for (const each of hinted) {
      const isWorthTelling = hasMistake(each) && each.words && (each.words.mentioned === 1 || each.words.givesRight);
      if (isWorthTelling && !candidates.some(({ entry }) => entry === each.entry))
        this.#record(each.entry, decide(withSurroundings(each, [])));
    }
    return candidates.filter(({ entry, statement }) => {
      if (!this.#examples.clears(entry, statement)) return this.#findings.get(entry)?.says !== "wrong";
      this.#record(entry, ruled(entry, statement, "nearPass"));
      return false;
    });
  }

  async #chosenByMeaning(place: Place, hinted: readonly Candidate<C>[]): Promise<Candidate<C>[]> {
    const { verify, claims, onRanked } = this.#checker;
    if (!verify) return [];
    const usesVectors = ++this.#embedded <= MOST_EMBEDDED;
    this.isCut ||= this.#verified >= MOST_VERIFIED || (claims !== undefined && !usesVectors);
    if (this.#verified >= MOST_VERIFIED) return [];
    const ranked = await this.finder.ranked(place, hinted, usesVectors);
    for (const { entry, features } of ranked) onRanked?.(entry.correction, features);
    return ranked.filter(({ promise }) => promise >= 0);
  }

  async #judgePassage(): Promise<void> {
    if (!this.#open) return;
    const { before, statements, candidates } = this.#open;
    this.#open = undefined;
    const strength = ({ words }: Candidate<C>) => (words ? strengthOf(words) : 0);
    for (const entry of worthWeighing(candidates)) {
      const own = candidates.filter((each) => each.entry === entry);
      const candidate = own.reduce((best, next) => (strength(next) > strength(best) ? next : best));
      // What an example has cleared would only mislead the verifier.
      const untaught = (some: readonly Statement[]) => some.filter((each) => !this.#examples.clears(entry, each));
      const passage = {
        lead: untaught(leadFrom(before, statements[0] as Statement)),
        statements: untaught(statements),
      };
      const evidence = withSurroundings(candidate, [...before, ...statements]);
      const repeats = hasMistake(evidence) && (await this.#weighMistake(evidence, passage));
      if (!repeats && !this.#checker.mistakesOnly && mayBreach(evidence)) await this.#weighBreach(evidence, passage);
      this.#checker.onWeighed?.(evidence);
    }
  }

  /** Says whether the passage repeats it. */
  async #weighMistake(evidence: Evidence<C>, passage: Passage): Promise<boolean> {
    const { entry, words } = evidence;
    if (!isBeyondDoubt(evidence)) await this.#verify(evidence, passage);
    const finding = decide(evidence);
    this.#record(entry, await this.#otherDomains.review(entry, finding, words?.contrast.inherited));
    return finding.says === "wrong";
  }

  async #weighBreach(evidence: Evidence<C>, passage: Passage): Promise<void> {
    const infer = ({ entry, words }: Candidate<C>) =>
      this.#verifier()?.(...breachTexts(this.conversation, passage, entry.correction, words?.contrast));
    const inference = isCertainBreach(evidence) ? undefined : await infer(evidence);
    if (inference) evidence.breach = { passage, inference };
    const { entry, statement } = evidence;
    const finding = decideBreach(evidence);
    if (!finding) return;

    const alternatives = finding.says === "wrong" ? alternativesTo(evidence, this.#checker) : [];
    const agreesWith = async (other: Entry<C>, mayRead: boolean) => {
      const candidate = candidateAt(other, { statement, previous: undefined, conversation: this.conversation });
      if (candidate.words?.givesRight && isOnSubject(candidate.words)) return true;
      return mayRead && ((await infer(candidate))?.entailment ?? 0) > 0;
    };
    this.#record(entry, await unlessAgreed(finding, alternatives, agreesWith));
  }

  /** Undefined: there is none, or it has read its fill of this answer. */
  #verifier(): Verify | undefined {
    const { verify } = this.#checker;
    const isSpent = verify !== undefined && ++this.#verified > MOST_VERIFIED;
    this.isCut ||= isSpent;
    return isSpent ? undefined : verify;
  }

  async #verify(evidence: Evidence<C>, passage: Passage): Promise<void> {
    const verify = this.#verifier();
    if (!verify) return;
    const { words } = evidence;
    const texts = verifierTexts(this.conversation, passage, claimAgainst(evidence), words?.contrast);
    const wrong = await verify(texts.premise, texts.wrong);
    if (!wrong) return;
    const isSettled = words && isPlain(words) ? wrong.entailment > SETTLED : wrong.entailment < -SETTLED;
    const right = isSettled ? undefined : await verify(texts.premise, texts.right);
    if (right || isSettled) evidence.verifier = { passage, wrong, right };
  }

  #record(entry: Entry<C>, finding: Finding<C>): void {
    const known = this.#findings.get(entry);
    const gain = known
      ? SEVERITY.indexOf(finding.says) - SEVERITY.indexOf(known.says) || finding.confidence - known.confidence
      : 1;
    if (gain > 0) this.#findings.set(entry, finding);
  }
}
