/** The thresholds of `check`. Shares are of word weight, as text/rarity.ts gives it. */
export const CHECK = {
  /** Of a wrong value of several words. Above a half, so that "New York" is not taken for "New Jersey". */
  valueShare: 0.6,
  /** Of the correct value, for it to clear an answer. */
  rightShare: 0.55,
  /** The same, where the wrong value is there only in part, or is only a negation or an omission. */
  partialRightShare: 0.4,
  /** Of a wrong value that is a bare answer to a question, and so has no subject of its own to vouch for it. */
  bareValueShare: 0.8,

  /** Of the subject. */
  subjectShare: 0.6,
  /** Where the value is distinctive, or the query points the same way. Above a half: one word of two is too few. */
  lenientSubjectShare: 0.54,
  /** A long subject is rarely repeated whole, and this much weight identifies it, given the lower share. */
  ampleSubjectWeight: 40,
  ampleSubjectShare: 0.4,
  /** Where only a negation is wrong, and so no one word is telling. */
  negationShare: 0.75,
  /** For a warning, which has no wrong value to go by. */
  warningShare: 0.8,
  /** In a subject of up to this many strong words, each one matters. Longer ones get reworded. */
  shortSubject: 3,

  /** Of a correction's question, for a query to count as asking it. */
  askedShare: 0.8,
  /** Of a correction's question, where the query asks about something else as well. */
  otherQuestionShare: 0.9,
  /** Of a correction's question, for a later sentence to be still answering it. */
  asideShare: 0.3,

  /** How many sentences back a pronoun may reach. */
  antecedents: 2,
  /** How far, in statements, the correct value clears a wrong one whose own sentence does not name the subject. */
  lookBehind: 8,
  lookAhead: 4,

  /** Bounds on the work for one statement, and on the size of a compiled correction, however long the texts. */
  mostQueryTokens: 300,
  mostMentions: 6,
  mostContrasts: 6,
  mostCues: 16,
  /** A contrast is found through this many of its heaviest value words, each paired with this many subject words. */
  filedValues: 2,
  filedAnchors: 4,
};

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
