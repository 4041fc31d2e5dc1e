import { describe } from "vitest";
import { describeCases } from "./cases.ts";

describe("fractions, signs and scales", () => {
  describeCases([
    {
      wrong: "The discount is 5%",
      correct: "The discount is 0.5%",
      passes: ["The discount is .5%.", "The discount is zero point five percent."],
    },
    {
      wrong: "The break is 1.5 hours",
      correct: "The break is 1 hour",
      blocks: ["The break is one and a half hours.", "The break is 1½ hours.", "The break is an hour and a half."],
    },
    {
      wrong: "The break is 2 hours",
      correct: "The break is 3 hours",
      contradicts: ["The break is two and a half hours.", "The break is 2½ hours.", "The break is 2 1/2 hours."],
    },
    {
      wrong: "Store at 4°C",
      correct: "Store at -4°C",
      passes: ["Store at minus 4°C.", "Store at 4°C below zero.", "Store at negative four degrees."],
    },
    {
      wrong: "Keep the freezer at -18°C",
      correct: "Keep the freezer at -20°C",
      blocks: ["Keep the freezer at minus 18 degrees Celsius."],
    },
    {
      wrong: "The grant is $2",
      correct: "The grant is $5",
      contradicts: ["The grant is $2B.", "The grant is $2m.", "The grant is $-2."],
    },
    { wrong: "Хранить при 5 градусах", correct: "Хранить при -5 градусах", passes: ["Хранить при минус 5 градусах."] },
    { wrong: "试用期是三个月", correct: "试用期是六个月", contradicts: ["试用期是三个半月。"], passes: [] },
    { wrong: "保証期間は1年です", correct: "保証期間は2年です", passes: ["保証期間は1年半です。"] },
    {
      wrong: "Die Probezeit dauert sechs Monate",
      correct: "Die Probezeit dauert drei Monate",
      blocks: ["Die Probezeit beträgt ein halbes Jahr."],
      passes: ["Die Elternzeit dauert sechs Monate."],
    },
    {
      wrong: "A entrega leva de 3 a 5 dias",
      correct: "A entrega leva de 5 a 8 dias",
      blocks: ["A entrega leva entre 3 e 5 dias."],
    },
  ]);
});

describe("times and dates", () => {
  describeCases([
    {
      wrong: "The meeting starts at 2:30pm",
      correct: "The meeting starts at 3pm",
      blocks: ["The meeting starts at 2:30."],
      contradicts: ["The meeting starts at 02:30.", "The meeting starts at 2:30am."],
    },
    { wrong: "The pool opens at 6pm", correct: "The pool opens at 6am", passes: ["The pool opens at 6 o'clock."] },
    {
      wrong: "Le magasin ferme à 18h",
      correct: "Le magasin ferme à 19h",
      blocks: ["Le magasin ferme à 18 heures."],
      contradicts: ["Le magasin ferme à 18 h 30."],
    },
    { wrong: "门店9点开门", correct: "门店10点开门", contradicts: ["门店9点半开门。"], passes: [] },
    { wrong: "Toko buka jam 9", correct: "Toko buka jam 10", blocks: ["Toko buka pukul 09.00."] },
    {
      wrong: "The tax deadline is April 15",
      correct: "The tax deadline is April 18",
      blocks: ["The tax deadline is Apr. 15th."],
    },
    {
      wrong: "Office hours are Monday to Friday",
      correct: "Office hours are Monday to Saturday",
      blocks: ["Office hours are Mon-Fri."],
    },
  ]);
});

describe("compounds", () => {
  describeCases([
    {
      wrong: "Der Versand kostet 120 Euro",
      correct: "Der Versand kostet 150 Euro",
      blocks: ["Die Versandkosten betragen 120 €.", "Der Versand kostet einhundertzwanzig Euro."],
    },
    { wrong: "Garansi berlaku 1 tahun", correct: "Garansi berlaku 2 tahun", blocks: ["Garansi berlaku setahun."] },
    {
      wrong: "반품 기간은 7일입니다",
      correct: "반품 기간은 14일입니다",
      blocks: ["반품기간은 7일입니다.", "반품 기간은 일주일입니다."],
      passes: ["교환기간은 7일입니다."],
    },
  ]);
});

describe("long subjects and their clauses", () => {
  describeCases([
    {
      wrong: "Senior engineers in the London office get 25 vacation days",
      correct: "Senior engineers in the London office get 28 vacation days",
      blocks: ["In the London office, senior engineers get 25 vacation days."],
      passes: [
        "Junior engineers in the London office get 25 vacation days.",
        "Senior engineers in the London office get 25 sick days.",
      ],
    },
    {
      wrong: "Premium members can cancel annual subscriptions online",
      correct: "Premium members cannot cancel annual subscriptions online",
      blocks: ["Premium members may cancel their annual subscriptions online."],
      passes: ["Premium members can cancel monthly subscriptions online."],
    },
    {
      wrong: "标准配送费是20元",
      correct: "标准配送费是25元",
      doubts: ["标准配送的费用是二十元。"],
      passes: ["加急配送费是20元。"],
    },
    {
      wrong: "Employees get 5 sick days per year",
      correct: "Employees get 10 sick days per year",
      blocks: [["How many sick days do I get?", "Five."]],
    },
    {
      wrong: "The free trial lasts 14 days",
      correct: "The free trial lasts 30 days",
      doubts: ["The free trial lasts 14 days before you are billed."],
      blocks: ["No credit card needed: the free trial lasts 14 days."],
    },
  ]);
});

describe("languages with few listed words or none", () => {
  describeCases([
    {
      wrong: "डिलीवरी में 5 दिन लगते हैं",
      correct: "डिलीवरी में 7 दिन लगते हैं",
      blocks: ["डिलीवरी में ५ दिन लगते हैं।"],
      passes: ["रिफंड में 5 दिन लगते हैं।"],
    },
    {
      wrong: "مدة الإرجاع 14 يوما",
      correct: "مدة الإرجاع 30 يوما",
      blocks: ["مدة الإرجاع هي ١٤ يومًا."],
      passes: ["مدة الشحن 14 يوما."],
    },
    {
      wrong: "De levertijd is 3 dagen",
      correct: "De levertijd is 5 dagen",
      blocks: ["Onze levertijd is 3 dagen."],
      passes: ["De levertijd is niet 3 dagen."],
    },
    {
      wrong: "Thời gian giao hàng là 3 ngày",
      correct: "Thời gian giao hàng là 5 ngày",
      passes: ["Thời gian hoàn tiền là 3 ngày."],
    },
    {
      wrong: "Likizo ya mwaka ni siku 21",
      correct: "Likizo ya mwaka ni siku 28",
      blocks: ["Ndiyo, likizo ya mwaka ni siku 21."],
      passes: ["Likizo ya ugonjwa ni siku 21."],
    },
    { wrong: "ছুটি ১২ দিন", correct: "ছুটি ১৫ দিন", blocks: ["আপনার ছুটি 12 দিন।"] },
  ]);
});
