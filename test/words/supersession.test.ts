import { describe, expect, it } from "vitest";
import { saysTheSame } from "../../src/memory/corrections/claim/contrast.ts";
import { inherit, relate } from "../../src/memory/corrections/claim/supersession.ts";
import type { Texts } from "../../src/memory/corrections/claim/texts.ts";
import { correction, indexOf } from "./cases.ts";

const leave = (wrong: number, correct: number, ...inherited: number[]) =>
  correction(`Annual leave is ${wrong} days`, `Annual leave is ${correct} days`, {
    inheritedWrong: inherited.map((days) => `Annual leave is ${days} days`),
  });
const asked = (question: string, wrong: string, correct: string) =>
  correction(wrong, correct, { question, correctionId: question + wrong + correct });

describe("saysTheSame", () => {
  it.each([
    ["12 days", "twelve days."],
    ["It isn't free", "it is not free"],
    ["$1,000", "1000 dollars"],
    ["2 weeks", "14 days"],
    ["5pm", "17:00"],
    ["…", "!"],
  ])("holds for %j and %j", (a, b) => expect(saysTheSame(a, b)).toBe(true));
  it.each([
    ["$5", "$5.50"],
    ["$5", "€5"],
    ["x < 5", "x > 5"],
    ["C++", "C#"],
    ["may", "must"],
    ["Ann pays Bo", "Bo pays Ann"],
    ["18°C", "-18°C"],
    ["✅", "❌"],
    ["Grade A", "Grade"],
    ["1.10", "1.1.0"],
    ["a + b", "a - b"],
    ["PIN 0042", "PIN 42"],
    ["Python 3.1", "Python 3.10"],
    ["user_id", "userid"],
  ])("fails for %j and %j", (a, b) => expect(saysTheSame(a, b)).toBe(false));
});

describe("rivals", () => {
  it.each<[Texts, Texts]>([
    [leave(12, 15), leave(15, 18)],
    [leave(12, 15), leave(12, 18)],
    [leave(12, 15), correction("Annual leave: 15 days", "Annual leave is eighteen days")],
    [leave(12, 15), correction("You get 15 days of annual leave", "Employees get 18 days of annual leave")],
    [leave(12, 15), correction("Annual leave is 15 days", "18 days")],
    [
      correction("Orders ship from New York", "Orders ship from New Jersey"),
      correction("Orders ship from New Jersey", "Orders ship from Boston"),
    ],
    [
      correction("ships from New York", "ships from New Jersey"),
      correction("It ships from New Jersey", "It ships from Boston"),
    ],
    [
      correction("Refunds take 3 days", "Refunds take 5 business days"),
      correction("A refund takes 5 business days", "A refund takes 7 business days"),
    ],
    [
      correction("The deadline is March 4, 2026", "The deadline is March 9, 2026"),
      correction("The deadline is 2026-03-09", "The deadline is 2027-04-01"),
    ],
    [
      correction("Gift cards are refundable", "Gift cards are not refundable"),
      correction("Gift cards aren't refundable", "Gift cards are refundable"),
    ],
    [correction("12 days", "15 days"), correction("fifteen days", "18 days")],
    [correction("年假是12天", "年假是15天"), correction("年假为十五天", "年假为18天")],
    [
      asked("How long is the trial?", "7 days", "14 days"),
      asked("how long is the trial", "The trial is 14 days", "The trial is 30 days"),
    ],
  ])("finds that %j is replaced by %j", (earlier, later) => {
    expect(indexOf(earlier).rivalsOf(later)).toEqual([earlier]);
    expect(relate(later, earlier)).toBe("replaces");
  });

  it.each<[Texts, Texts]>([
    [
      correction("The refund window is 30 days", "The refund window is 14 days"),
      correction("The trial lasts 14 days", "The trial lasts 30 days"),
    ],
    [leave(12, 15), correction("Sick leave is 15 days", "Sick leave is 18 days")],
    [leave(12, 15), correction("Annual leave in Spain is 15 days", "Annual leave in Spain is 22 days")],
    [leave(12, 15), { ...leave(15, 18), domain: "other" }],
    [correction("Plan 17 costs $5", "Plan 17 costs $6"), correction("Plan 18 costs $6", "Plan 18 costs $7")],
    [correction("Plan A costs $5", "Plan A costs $6"), correction("Plan B costs $6", "Plan B costs $7")],
    [correction("Team costs $5", "Team costs $6"), correction("Standard costs $6", "Standard costs $7")],
    [
      correction("The Standard plan costs $5", "The Standard plan costs $6"),
      correction("The plan costs $6", "The plan costs $7"),
    ],
    [
      correction("Shipping to the US costs $5", "Shipping to the US costs $6"),
      correction("Shipping to the EU costs $6", "Shipping to the EU costs $7"),
    ],
    [
      correction("SKU-1042 weighs 2 kg", "SKU-1042 weighs 3 kg"),
      correction("SKU-1043 weighs 3 kg", "SKU-1043 weighs 4 kg"),
    ],
    [
      correction("Item 12 ships in 12 days", "Item 12 ships in 15 days"),
      correction("Item 15 ships in 15 days", "Item 15 ships in 18 days"),
    ],
    [
      correction("The 2025 bonus is $5", "The 2025 bonus is $6"),
      correction("The 2026 bonus is $6", "The 2026 bonus is $7"),
    ],
    [
      correction("The minimum order is $5", "The minimum order is $6"),
      correction("The maximum order is $6", "The maximum order is $7"),
    ],
    [
      correction("Pro costs $5 per month", "Pro costs $6 per month"),
      correction("Pro costs $6 per year", "Pro costs $70 per year"),
    ],
    [
      correction("Shipping costs $5", "Shipping costs $7"),
      correction("Shipping takes 7 days", "Shipping takes 9 days"),
    ],
    [
      correction("Flights from Paris to Rome cost $5", "Flights from Paris to Rome cost $6"),
      correction("Flights from Rome to Paris cost $6", "Flights from Rome to Paris cost $7"),
    ],
    [
      asked("Can I export?", "That cannot be done.", "Use Export."),
      asked("Can I import?", "That cannot be done.", "Use Import."),
    ],
    [correction("12 days", "15 days"), correction("3 days", "5 days")],
    [
      correction("12 days", "15 days", { keywords: ["leave"] }),
      correction("15 days", "18 days", { keywords: ["shipping"] }),
    ],
    [
      correction("I don't know", "The gym opens at seven every weekday morning"),
      correction("I don't know", "Parking permits come from the front desk downstairs"),
    ],
  ])("keeps %j apart from %j", (a, b) => {
    expect(indexOf(a).rivalsOf(b)).toEqual([]);
    expect(indexOf(b).rivalsOf(a)).toEqual([]);
  });

  it("is not its own rival", () => expect(indexOf(leave(12, 15)).rivalsOf(leave(12, 15))).toEqual([]));
});

describe("relate", () => {
  it("replaces a rival whose correct value it calls wrong, even to flip it back", () =>
    expect(relate(leave(15, 12), leave(12, 15))).toBe("replaces"));
  it("takes a correct value that the rival knows to be wrong for old news", () => {
    expect(relate(leave(12, 15), leave(15, 18))).toBe("old_news");
    expect(relate(leave(10, 12), leave(15, 18, 12))).toBe("old_news");
  });
  it("replaces a rival that shares its wrong value", () =>
    expect(relate(leave(12, 20), leave(15, 18, 12))).toBe("replaces"));
  it("links nothing else", () => expect(relate(leave(20, 25), leave(12, 15))).toBe("unlinked"));
});

describe("inherit", () => {
  it("gathers the wrong values of a chain", () =>
    expect(inherit(leave(18, 20), [leave(15, 18, 12)])).toEqual([
      "Annual leave is 15 days",
      "Annual leave is 12 days",
    ]));
  it("takes the replaced correct value as wrong", () =>
    expect(inherit(leave(12, 18), [leave(12, 15)])).toEqual(["Annual leave is 15 days"]));
  it("leaves out the successor's correct value", () => expect(inherit(leave(15, 12), [leave(12, 15)])).toEqual([]));
  it("keeps one text for each value", () => {
    expect(
      inherit(leave(15, 18, 12), [correction("You get twelve days of annual leave", "Annual leave: 15 days")]),
    ).toEqual(["Annual leave is 12 days"]);
  });
  it("tells apart names that share a word", () => {
    const successor = correction("Orders ship from New Jersey", "Orders ship from Boston");
    expect(inherit(successor, [correction("Orders ship from New York", "Orders ship from New Jersey")])).toEqual([
      "Orders ship from New York",
    ]);
  });
});
