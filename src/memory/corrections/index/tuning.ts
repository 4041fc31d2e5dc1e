/** The thresholds of `search`. */
export const SEARCH = {
  /** The least score that is served, and the least that needs no second opinion. */
  relevant: 0.44,
  confident: 0.7,
  /** A hit this far below the best is about something else. */
  shareOfBest: 0.75,
  /** How much the share of the subject counts in a score, against the share of the query. */
  subjectEmphasis: 0.45,
  /** What a word counts for when it is in the correction but not in its subject. */
  detailCredit: 0.6,
  /** What a score loses when one word is all its evidence. Two words halve the loss. */
  doubt: 0.25,
  /** Of the subject or of the query, for one word to be enough. */
  singleWordShare: 0.7,
  /** Of the subject, for a hit to be served whatever else the query says. */
  wholeSubjectShare: 0.8,
  /** The cap on a word's weight, so that a shared country or product does not make two questions alike. */
  heaviestWord: 18,
  /** A word in this many of a domain's corrections counts half, and no word counts less than the floor. */
  halvingCount: 12,
  leastRarity: 0.35,

  /** Bounds on the size of a compiled correction and on the work for one query. */
  mostSubjectTerms: 24,
  mostDetailTerms: 24,
  mostQueryTerms: 200,
  defaultLimit: 5,
};
