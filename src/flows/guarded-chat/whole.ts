import type { Correction } from "../../memory/corrections/correction.ts";
import type { Answered } from "./chat.ts";
import { idsOf, mistakesIn, noticeFor, regenerate, type Turn } from "./turn.ts";

/** Generates and checks. A blocked answer is generated once more, and withheld if that is blocked too. */
export async function answerWhole<Reply>(turn: Turn<Reply>): Promise<Answered<Reply>> {
  const draft = await turn.model.complete(turn.guidance);
  const mistakes = (await mistakesByAnswer(turn, draft)).flat();
  if (mistakes.length === 0) return { reply: draft, verdict: "passed", blocked: [] };
  if (turn.isObserved) return { reply: draft, verdict: "observed", blocked: idsOf(mistakes) };

  const reply = await regenerate(turn, mistakes);
  const repeated = await mistakesByAnswer(turn, reply);
  const blocked = idsOf([...mistakes, ...repeated.flat()]);
  const isBlocked = repeated.map((each) => each.length > 0);
  if (!isBlocked.includes(true)) return { reply, verdict: "corrected", blocked };
  return { reply: turn.format.withhold(reply, isBlocked, noticeFor(turn)), verdict: "refused", blocked };
}

function mistakesByAnswer<Reply>(turn: Turn<Reply>, reply: Reply): Promise<Correction[][]> {
  return Promise.all(turn.format.answersIn(reply).map((answer) => mistakesIn(turn, answer)));
}
