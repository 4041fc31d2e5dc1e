/** The thresholds of the matcher. Shares are of word weight, as text/rarity.ts gives it. */
export const CHECK = {
  /** Of a wrong value of several words. Above a half, so that "New York" is not taken for "New Jersey". */
  valueShare: 0.6,
  /** Of the subject of a claim that is wrong only by its negation, where no one word is telling. */
  negationShare: 0.75,
  /** Of a correction's question, for a query to count as asking it. */
  askedShare: 0.8,
  /** Of the subject, where the value is distinctive or the query points the same way. */
  lenientSubjectShare: 0.5,
  /** In a subject of up to this many strong words, each one matters. Longer ones get reworded. */
  shortSubject: 4,
  shortClause: 8,
  /** How many sentences back a pronoun may reach. */
  antecedents: 2,
  /** Only the end of a long query says what the answer is about. */
  mostQueryTokens: 300,
  /** Of the correct value. A hint of it clears an answer, because a false block costs more than a miss. */
  rightShare: 0.4,
  /** Of the subject. */
  subjectShare: 0.6,
  /** A long subject is rarely repeated whole, and this much weight identifies it, given the lower share. */
  ampleSubjectWeight: 40,
  ampleSubjectShare: 0.4,
  /** How far, in statements, the correct value clears a wrong one whose own sentence does not name the subject. */
  lookBehind: 8,
  lookAhead: 4,
  /** Bounds on the size of a compiled correction, however long its texts. */
  mostContrasts: 6,
  mostCues: 16,
  /** A contrast is found through this many of its heaviest value words, each paired with this many subject words. */
  filedValues: 2,
  filedAnchors: 4,
};

export const SEARCH = {
  /** The least score that is served, and the least that needs no second opinion. */
  relevant: 0.5,
  confident: 0.75,
  /** A hit this far below the best is about something else. */
  shareOfBest: 0.75,
  /** How much the share of the subject counts in a score, against the share of the query. */
  subjectEmphasis: 0.6,
  /** What a word counts for when it is in the correction but not in its subject. */
  detailCredit: 0.6,
  /** A word in this many of a domain's corrections counts half. */
  halvingCount: 12,
  leastRarity: 0.35,
  mostSubjectTerms: 24,
  mostDetailTerms: 24,
  mostQueryTerms: 200,
  defaultLimit: 5,
};
