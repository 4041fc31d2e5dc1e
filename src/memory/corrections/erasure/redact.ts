import { isDeepStrictEqual } from "node:util";
import type { Audience, Override } from "../../../../drizzle/schema/corrections.ts";
import type { Redaction } from "../../../core/audit/erase.ts";
import { type Correction, type Example, fingerprintOf } from "../correction.ts";
import { isBareValue, remainderOf } from "./question.ts";

/** An audit event of a correction, with who made it. */
export interface PastEvent extends Redaction {
  action: string;
  actorId: string;
  name: string | null;
  subject: string;
}

/** Where a correction's details came from, as far as its events do not say. */
export interface Origins {
  /** A source that the tenant tracks is the tenant's, whoever cited it. */
  isTracked(sourceRef: string): boolean;
  /** They submitted this correction, with a `when`. */
  isTheirs(correctionId: string): boolean;
  /** The keyword was taken from a query or a complaint of theirs. */
  isBorrowed(keyword: string): boolean;
  /** Nobody else asked in these words. */
  isTheirPhrasing(phrasing: string): boolean;
}

type State = Partial<Correction>;

interface Redacted {
  correction: Correction;
  events: Redaction[];
  /** What stays would be said of more than it was. */
  losesMeaning?: boolean;
}

const ERASED_NAME = "erased";
const ERASED_TEXT = "[erased]";
const TEXTS = ["explanation", "sourceRef"] as const;
const LISTS = ["keywords", "entities", "aliases"] as const;
const WORDING = ["wrongPattern", "correctAnswer"] as const;

/**
 * A correction and its events without an end user's name and words. Undefined if nothing of it should stay: it is
 * theirs alone, and was never in service.
 */
export function redact(
  correction: Correction,
  events: readonly PastEvent[],
  subject: string,
  origins: Origins,
): Redacted | undefined {
  const clean = withoutTheirWords(correction, events, subject, origins);
  if (!clean) return undefined;
  const hadAHand =
    correction.subject === subject || !isDeepStrictEqual(detailsOf(clean.correction), detailsOf(correction));
  const unquoted = withoutExamples(hadAHand ? withoutClaims(clean, correction) : clean, subject);
  return { ...clean, ...withoutCopiedIds(unquoted, subject, origins) };
}

function withoutTheirWords(
  correction: Correction,
  events: readonly PastEvent[],
  subject: string,
  origins: Origins,
): Redacted | undefined {
  const isTheirs = (event: PastEvent) => event.subject === subject;
  if (correction.subject !== subject) {
    const added = textsAddedBy(events.filter(isTheirs));
    const clean = <Some extends State>(state: Some) => withoutDetails(state, (text) => added.has(text), origins);
    return { correction: clean(correction), events: events.map((event) => redacted(event, clean, isTheirs(event))) };
  }

  // Someone else who has submitted the same question and texts.
  const heir = events.find((event) => event.action === "confirmed" && event.name !== null && !isTheirs(event));
  if (!heir && !wasInService(correction, events)) return undefined;

  const heirs = textsAddedBy(events.filter((event) => event.actorId === heir?.actorId));
  const clean = <Some extends State>(state: Some): Some => ({
    ...withoutDetails(state, (text) => !heirs.has(text), origins),
    ...(state.audience && { audience: withoutTheirId(state.audience, subject) }),
  });
  const kept = { ...clean(correction), subject: heir?.subject || null, submittedBy: heir?.name ?? ERASED_NAME };
  const { question, keepsMeaning } = heir ? { ...correction, keepsMeaning: true } : remainderOf(correction);
  kept.question = question;
  if (!heir && isBareValue(correction) && correction.status === "active") kept.reviewReason = "erasure";
  kept.deprecatedReason &&= ERASED_TEXT;
  kept.fingerprint = fingerprintOf(kept);

  const submitted = firstWording(events);
  const cleanPast = (state: State) => {
    const past = clean(state);
    if (past.question) past.question = kept.question;
    if (past.deprecatedReason) past.deprecatedReason = ERASED_TEXT;
    for (const field of WORDING) {
      if (past[field] && past[field] === submitted[field] && past[field] !== kept[field]) past[field] = ERASED_TEXT;
    }
    return past;
  };
  // A reviewer or a judge may have quoted them in any reason.
  return {
    correction: kept,
    events: events.map((event) => redacted(event, cleanPast, true)),
    losesMeaning: !keepsMeaning || !isDeepStrictEqual(kept.audience, correction.audience),
  };
}

/**
 * A claim may quote the words that have gone. The verifier makes its own again. A reviewer's stays unless the
 * correction has lost its author, and the correction then wants another look.
 */
function withoutClaims({ correction, events }: Redacted, was: Correction): Redacted {
  const isOrphan = was.subject !== correction.subject && correction.submittedBy === ERASED_NAME;
  const wasReviewed = was.claim?.madeBy === "reviewer";
  const claim = wasReviewed && !isOrphan ? was.claim : null;
  const wantsReview = wasReviewed && isOrphan && correction.status === "active";
  const clean = (state: State) =>
    state.claim && !isDeepStrictEqual(state.claim, claim) ? { ...state, claim: null } : state;
  return {
    correction: { ...correction, claim, ...(wantsReview && { reviewReason: "erasure" }) },
    events: events.map((event) => redacted(event, clean, false)),
  };
}

function withoutExamples({ correction, events }: Redacted, subject: string): Redacted {
  const examplesIn = ({ before, after }: Redaction) =>
    [before, after].map((state: State | null) => state?.examples ?? []);
  const all = [...correction.examples, ...events.flatMap(examplesIn).flat()];
  const theirIds = new Set(all.filter((example) => example.subject === subject).map(({ exampleId }) => exampleId));
  // The same words may have been added once before, with no subject.
  const goes = (example: Example) => theirIds.has(example.exampleId) && (example.subject ?? subject) === subject;
  const clean = <Some extends State>(state: Some) =>
    state.examples ? { ...state, examples: state.examples.filter((example) => !goes(example)) } : state;
  return {
    correction: clean(correction),
    events: events.map((event) => {
      const [before, after] = examplesIn(event).map((examples) => examples.filter(goes));
      // The reason for adding or removing an example may quote it.
      return redacted(event, clean, !isDeepStrictEqual(before, after));
    }),
  };
}

function wasInService({ status, replacedBy }: Correction, events: readonly PastEvent[]): boolean {
  const served = ({ action, before, after }: PastEvent) =>
    action === "approved" || before?.status === "active" || after?.status === "active";
  return status === "active" || replacedBy !== null || events.some(served);
}

function redacted(event: Redaction, clean: (state: State) => State, dropsReason: boolean): Redaction {
  const { eventId, reason, before, after } = event;
  return { eventId, reason: dropsReason ? "" : reason, before: before && clean(before), after: after && clean(after) };
}

function detailsOf(state: State | null): string[] {
  return [...TEXTS, ...LISTS].flatMap((field) => state?.[field] ?? []);
}

function textsAddedBy(events: readonly PastEvent[]): Set<string> {
  return new Set(
    events.flatMap(({ before, after }) => {
      const known = new Set(detailsOf(before));
      return detailsOf(after).filter((text) => !known.has(text));
    }),
  );
}

function withoutDetails<Some extends State>(
  state: Some,
  goes: (text: string) => boolean,
  { isTracked, isBorrowed, isTheirPhrasing }: Origins,
): Some {
  const clean = { ...state };
  const { explanation, sourceRef, sourceHash } = state;
  for (const field of LISTS) if (state[field]) clean[field] = state[field].filter((text) => !goes(text));
  if (clean.keywords) clean.keywords = clean.keywords.filter((keyword) => !isBorrowed(keyword));
  if (state.phrasings) clean.phrasings = state.phrasings.filter((each) => !isTheirPhrasing(each));
  if (explanation && goes(explanation)) clean.explanation = "";
  if (sourceRef && goes(sourceRef) && !isTracked(sourceRef)) {
    clean.sourceRef = "";
    if (sourceHash) clean.sourceHash = null;
  }
  return clean;
}

/** A condition may name the end user. It stays, since without it the correction would be for everyone. */
function withoutTheirId(audience: Audience | null, subject: string): Audience | null {
  const id = subject.normalize().toLowerCase();
  const cleaned = (values: string[]) => values.map((value) => (value === id ? ERASED_TEXT : value));
  return audience && Object.fromEntries(Object.entries(audience).map(([name, values]) => [name, cleaned(values)]));
}

/** A correction has a copy of the audience of each one that overrides it. */
function withoutCopiedIds({ correction, events }: Redacted, subject: string, { isTheirs }: Origins): Redacted {
  const cleaned = (rival: Override) =>
    isTheirs(rival.correctionId) ? { ...rival, audience: withoutTheirId(rival.audience, subject) } : rival;
  const clean = <Some extends State>(state: Some) =>
    state.overriddenBy ? { ...state, overriddenBy: state.overriddenBy.map(cleaned) } : state;
  return { correction: clean(correction), events: events.map((event) => redacted(event, clean, false)) };
}

function firstWording(events: readonly PastEvent[]): State {
  const first = (field: string) => events.find(({ before }) => before?.[field])?.before?.[field];
  return Object.fromEntries(WORDING.map((field) => [field, first(field)]));
}
