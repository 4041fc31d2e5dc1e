import type { Format } from "./chat.ts";

interface Held<Event> {
  event: Event;
  /** How many chunks the guard must have cleared before it is sent. */
  needs: number;
  /** The text up to here would be blocked, were it the whole answer. */
  isBadCut: boolean;
}

/** Events wait whole and in order, so that what goes with a text, such as its logprobs, stays with it. */
export class HeldEvents<Reply, Event> {
  /** The text of all that has been released. */
  sent = "";
  readonly #format: Format<Reply, Event>;
  readonly #held: Held<Event>[] = [];

  constructor(format: Format<Reply, Event>) {
    this.#format = format;
  }

  add(held: Held<Event>): void {
    this.#held.push(held);
  }

  release(cleared: number): Event[] {
    const waiting = this.#held.findIndex(({ needs }) => needs > cleared);
    const batch = this.#held.splice(0, waiting < 0 ? this.#held.length : waiting);
    let previous: Held<Event> | undefined;
    for (const each of batch) {
      const text = this.#format.textIn(each.event);
      if (!text) continue;
      this.sent += text;
      // A client shows each event as it comes, and must not show "is 12" on its way to "is 120 days".
      const moved = previous?.isBadCut && this.#format.moveText(previous.event, each.event);
      if (previous && moved) [previous.event, each.event] = moved;
      previous = each;
    }
    return batch.map(({ event }) => event);
  }
}
