/**
 * How speakers mark that they go on with a topic or leave it, whatever the topic is. The phrases are English; in
 * another language only the question mark is heard.
 */

const oneOf = (phrases: string) =>
  `(?:${phrases
    .trim()
    .split(/\s*,\s*/)
    .join("|")})`;
const anywhere = (phrases: string) => new RegExp(String.raw`\b${oneOf(phrases)}\b`, "i");
const atStart = (phrases: string) => new RegExp(String.raw`^\W*${oneOf(phrases)}\b`, "i");

export const CUES = {
  /** Says outright that something else follows. */
  announces: anywhere(`by the way, btw, on (?:another|a different|a separate|an unrelated) note, unrelated question,
    (?:different|new|another|separate) (?:topic|subject|matter), (?:different|separate) question, something (?:completely |totally )?different,
    (?:switch|chang)(?:e|ing)? (?:of |the )?(?:gears|topics?|subjects?), moving on, let['’]?s (?:now )?(?:talk about|move on|switch to|turn to)`),

  /** Opens a conversation, and so a topic. */
  greets: atStart("hi, hello, hey, greetings, good (?:morning|afternoon|evening)"),

  /** Brings a need of its own, in words that require nothing before them. */
  requests: new RegExp(
    [
      anywhere(`looking for, (?:help|tell) me (?:find|with|about|to), (?:can|could) you (?:please )?(?:help|find|recommend|suggest),
        (?:need|want|like) (?:a|an|some|help|information|to find), planning, how (?:do|can|should) i`).source,
      atStart("(?:now |please )?(?:find|show|write|draft|explain|create|make|check|schedule|remind|where)").source,
    ].join("|"),
    "i",
  ),

  /** Begins as the second half of an exchange does: it agrees, declines or takes note. */
  responds:
    atStart(`yes, yeah, yep, no, nope, not, ok, okay, sure, alright, right, great, good(?! (?:morning|afternoon|evening)), perfect,
    awesome, cool, nice, wow, oh, well, hmm+, sounds, actually, sorry, and, but, so, then, (?:what|how) about, that, it`),

  /** Leans on something that was said before. */
  refersBack:
    anywhere(`that, those, them, they, their, its, (?<!(?:is|will) )it(?! (?:will|is going)), (?<!(?:is|are) )there(?! (?:is|are)),
    (?:this|the|which|either) one, the same, instead, either, as well, too`),

  /** Ends a topic, and belongs to the one that it ends. */
  thanks: anywhere("thanks?, thx, bye, goodbye, that(?:['’]s| is| will be) (?:all|everything|it)"),

  /** Says that the matter is settled, and hands the choice of the next one to the other side. */
  closes:
    anywhere(`(?:anything|something) else, (?:further|more|other) (?:help|assistance|questions), (?:you['’]?re|you are|your) (?:very )?welcome,
    my pleasure, no problem, (?:glad|happy) (?:to|i could), have an? (?:\\w+ )?(?:day|night|evening|trip|time), enjoy your, bye, goodbye`),

  /** Answers thanks or a farewell. */
  waves: anywhere(
    "(?:you['’]?re|you are|your) (?:very )?welcome, my pleasure, have an? (?:\\w+ )?(?:day|night|evening), bye, goodbye",
  ),

  asks: /[?？؟]/,
};

/** Words of courtesy and of asking, which any topic has. They tie no two messages together, and make no label. */
export const SMALL_TALK = `hi hello hey please thanks thank welcome sorry yes yeah ok okay sure great good nice well really
  need want like love looking find help get got give go going know let make tell think try see say use take
  will may might must am one thing something anything else other more much many all now today
  up out over there s t way lot`;
