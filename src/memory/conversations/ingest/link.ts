import { type Gist, sharedMeaning, sharedWords } from "../drift/gist.ts";
import { RELATED } from "../drift/tuning.ts";
import type { Edge } from "../topics/read.ts";

export interface Linkable {
  topicId: string;
  gist: Gist;
}

/** How many topics back a semantic edge may lead. It keeps the cost of a message level as a session grows. */
export const LINK_REACH = 64;

/** A topic's edges with those before it, which are given oldest first. */
export function edgesOf(topic: Linkable, earlier: readonly Linkable[], topK: number, floor: number): Edge[] {
  const semantic = earlier.slice(-LINK_REACH).flatMap((other): Edge[] => {
    const meaning = sharedMeaning(topic.gist, other.gist, floor);
    const weight = meaning ?? sharedWords(topic.gist, other.gist);
    const isRelated = weight >= (meaning === undefined ? RELATED.words : RELATED.meaning);
    return isRelated ? [{ fromId: topic.topicId, toId: other.topicId, type: "semantic", weight }] : [];
  });
  const temporal = earlier
    .slice(-1)
    .map((previous): Edge => ({ fromId: previous.topicId, toId: topic.topicId, type: "temporal", weight: 1 }));
  return [...temporal, ...semantic.sort((a, b) => b.weight - a.weight).slice(0, topK)];
}
