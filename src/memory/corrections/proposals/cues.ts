// What tells a fact from the rest of a page. Figures, questions and tables are found in any language; these are English.

const words = (list: string) => `(?:${list.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;
const anywhere = (list: string) => new RegExp(`\\b${words(list)}\\b`, "i");
const opening = (list: string) => new RegExp(`^${words(list)}(?![\\w-])`, "i");

/** Makes a bare number a limit. */
export const LIMIT = anywhere(`
  up_to at_least at_most maximum minimum max limit(?:s|ed)? no_more_than not_exceed per includes? defaults?_(?:is|to)
  requires? capped`);

/** A plain yes or no. */
export const VERDICT = anywhere(`
  (?:is|are)(?:_not|n't)?_(?:currently_|only_)?(?:available|supported|eligible|refundable|included|allowed|permitted|accepted|free|unlimited)
  non-?(?:refundable|transferable) cannot_be can't_be
  (?:do|does)(?:_not|n't)_(?:currently_)?(?:offer|accept|support|ship|provide|allow|charge|store|sell|expire)
  we_(?:only_|never_)?(?:accept|ship|charge) no_(?:\\w+_)?(?:fees?|charges?|refunds?)`);

/** What it says is so only in some case. */
export const SUPPOSITION = opening("if when note_that");

/** All that a cell or a definition need say. */
export const PLAIN_VALUE = new RegExp(
  `^${words("yes no free unlimited none included not_included (?:not_)?(?:available|supported)")}\\.?$`,
  "i",
);
export const TICK = /^[✓✔✅☑]\uFE0F?$/u;
export const CROSS = /^[✗✘✕✖❌×]\uFE0F?$/u;

/** It goes on from the sentence before, and means nothing without that. */
export const LEANS_BACK = opening(`
  it its they their this that these those such both either however but and or so also then thus therefore hence otherwise
  instead after_(?:that|this|which) in_(?:this|that|which)_case if_(?:so|not) as_a_result the_(?:former|latter|same) yes no[,.] currently,_(?:this|it)`);

/** It goes on to something that a fact cannot carry. */
export const POINTS_AWAY = anywhere(`
  (?:see|shown|listed|described|steps?|table|example|section)_(?:above|below) the_following as_follows like_(?:this|so)
  click_here (?:learn|read)_more for_more_(?:information|details) this_(?:page|article|guide|section|document|example)`);

/** Its figures are made up. */
export const EXAMPLE = anywhere("for_example for_instance e\\.g suppose imagine benchmarks? let's say_you");

const BEFORE_COMMAND = words("(?:please|just|simply|first|next|now|finally),?_ to_[^,]{3,80},_");
const COMMAND = words(`
  click tap select choose open go navigate enter type press scroll log_in sign_(?:in|up) follow see check visit read run
  add install create define use set pass call try make_sure look refer download`);

export const INSTRUCTION = new RegExp(`^${BEFORE_COMMAND}?${COMMAND}(?![\\w-])`, "i");

export const MARKETING = anywhere(`
  trusted_by join_(?:over|more|thousands|\\d+) get_started start_(?:your|a|for)_free (?:buy|shop|order|subscribe)_now
  best-in-class world-class industry-leading award-winning blazing(?:ly)? seamless(?:ly)? supercharge effortless(?:ly)?
  our_newsletter all_rights_reserved copyright we(?:'re|_are)_(?:excited|thrilled|proud)`);

/** When it was written, and how long it takes to read. */
export const STAMP = /^(last )?(updated|modified|edited|published|posted|written)\b|\bago\b|\bmin(ute)?s? read\b/i;

/** Headings over what is not the company's word, or not its word today. */
export const NOT_FACTS = opening(`
  related comments? testimonials? reviews what_(?:our_)?customers_say change_?log release_(?:notes|history) benchmarks?
  examples? table_of_contents contributors sponsors`);

/** A question that the page asks of its reader, who would never ask it. */
export const ASKS_READER = opening(`
  was_this did_this is_this_(?:\\w+_)?(?:helpful|useful) (?:still_)?(?:need|have|got|stuck|want|ready|looking|interested|found)
  (?:can't|cannot|didn't|not)_(?:find|sure) did_you_know any_(?:other_|more_)?questions questions how_can_we_help what's_next`);

/** A heading that names no subject. */
export const EMPTY_HEADING = new RegExp(
  `^${words("overview introduction summary notes? important tip warning details general about faqs? frequently_asked_questions description usage")}$`,
  "i",
);

/** The sentence before it is not the whole truth. */
export const EXCEPTION = opening(
  "however but except unless otherwise after_(?:that|this) this_(?:does_not|doesn't|only)_appl(?:y|ies)",
);
