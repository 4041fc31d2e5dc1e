/** Most of any text is a few thousand words. Emptying a full cache is cheaper than keeping track of their use. */
const MOST_WORDS = 20_000;

/** What has been worked out about the words met lately, whoever wrote them. */
export class Vocabulary<Known> extends Map<string, Known> {
  keep(text: string, known: Known): Known {
    if (this.size >= MOST_WORDS) this.clear();
    this.set(text, known);
    return known;
  }
}
