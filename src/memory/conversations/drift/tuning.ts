/**
 * A drift score is the logistic function of a weighted sum. The intent weights are those of a regression on task dialogues,
 * small talk and chats with an assistant, rounded. Each `bias` puts the best balance at the default threshold.
 */

/** Likeness across a gap speaks against a cut. Likeness beyond it speaks for one: what follows holds together. */
export const INTENT_BY_MEANING = { bias: 0.6, message: -2.5, exchange: -7.5, beyond: 2.3, words: -5.5 };
export const INTENT_BY_WORDS = { bias: -0.6, words: -14 };

export const INTENT_CUES = {
  // Too rare in the data to be fitted. It outweighs all but a plain continuation.
  announces: 4,
  greets: 4,
  requests: 2,
  responds: -0.4,
  refersBack: -1,
  thanks: -1.6,
  /** It has no word of its own to start a topic with. */
  isEmpty: -1.2,
  /** The message before it closed the matter, or asked a question that this one presumably answers. */
  followsClosing: 1.5,
  followsQuestion: -1.1,
  /** The reply to it is a farewell. */
  isWavedOff: -2,
};

export const WINDOW_BY_MEANING = { bias: 2.5, meaning: -6, words: -6 };
export const WINDOW_BY_WORDS = { bias: 0.5, words: -20 };

/** A topic ends here even without drift, which bounds the work per message and keeps a summary representative. */
export const LONGEST_TOPIC = 50;

/** The weight of a semantic edge from which two topics are about the same thing. */
export const RELATED = { meaning: 0.5, words: 0.15 };
