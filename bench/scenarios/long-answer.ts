import { Chance } from "../chance.ts";
import { type Fact, withWords } from "../corpus.ts";
import type { Figure } from "../figure.ts";
import { runRound } from "../load.ts";
import type { Stage } from "../stage.ts";

const ROUNDS = 5;
/** Just within the limit on a body, and a tenth of that. */
const BYTES = { long: 990_000, short: 99_000 };
/** Of the short answers in a round, so that both sizes meet as many collections of garbage. */
const SHORT_PER_LONG = 10;

const HAN = Array.from({ length: 3000 }, (_, i) => String.fromCodePoint(0x4e00 + i * 6));

const SENTENCES: Record<string, (chance: Chance, facts: readonly Fact[]) => string> = {
  English: (chance, facts) =>
    chance.fraction() < 0.3
      ? `${chance.oneOf(facts).truth} `
      : withWords(chance, "The _ _ is part of the _, and has 2 _ options. "),
  Chinese: (chance) =>
    "__的____是#天，___不__。".replace("#", String(chance.between(1, 90))).replaceAll("_", () => chance.byRank(HAN)),
};

/** Each answer is new, and ends in a mistake, which must be found. */
export default async function longAnswer(stage: Stage): Promise<Figure[]> {
  const chance = new Chance("long answer");
  const { apiKey, facts } = await stage.tenantWith(10_000);
  const server = await stage.startErrata();

  const figures: Figure[] = [];
  for (const [language, sentence] of Object.entries(SENTENCES)) {
    const exchangeOf = (bytes: number) => {
      const sentences: string[] = [];
      for (let size = 0; size < bytes; size += Buffer.byteLength(sentences.at(-1) ?? ""))
        sentences.push(sentence(chance, facts));
      const { wrong, correct } = chance.oneOf(facts).row;
      const body = JSON.stringify({ answer: `${sentences.join("")}\n\n${wrong}.` });
      const isRight = (reply: string) =>
        JSON.parse(reply).corrections.some((hit: { correct: string }) => hit.correct === correct);
      return { body, isRight };
    };
    const millisecondsFor = async (bytes: number, length: number) => {
      const exchanges = Array.from({ length }, () => exchangeOf(bytes));
      const { perSecond, percentRight } = await runRound({ server, path: "/v1/check", apiKey }, exchanges, 1);
      if (percentRight < 100) throw new Error(`The mistake at the end of ${bytes} bytes of ${language} was missed.`);
      return 1000 / perSecond;
    };

    await millisecondsFor(BYTES.short, SHORT_PER_LONG);
    const rounds = [];
    while (rounds.length < ROUNDS) {
      rounds.push({
        short: await millisecondsFor(BYTES.short, SHORT_PER_LONG),
        long: await millisecondsFor(BYTES.long, 1),
      });
    }
    figures.push(
      { name: `${language}: 100 KB`, values: rounds.map(({ short }) => short), unit: "ms" },
      { name: `${language}: 1 MB`, values: rounds.map(({ long }) => long), unit: "ms" },
      { name: `${language}: growth`, values: rounds.map(({ short, long }) => long / short), unit: "times", atMost: 12 },
    );
  }
  return figures;
}
