import type { Overruler } from "../overrule.ts";
import { type Packed, type Packing, type Piece, pack } from "./pack.ts";

/** Runs `pack`, and gets it the verdicts that it asks for. No model reads a text for which there is no room. */
export async function packJudged<Item extends Piece>(
  packing: Packing<Item>,
  overruler: Overruler,
): Promise<Packed<Item>> {
  const packer = pack(packing);
  let step = packer.next();
  while (!step.done) {
    const { piece, text, mayGoIn } = step.value;
    step = packer.next(await (piece.overruler ?? overruler)(text, { byWords: !mayGoIn }));
  }
  return step.value;
}
