import { toCardinal } from "n2words/de-DE";
import type { Language } from "./language.ts";

export const german: Language = {
  name: "de",
  spell: toCardinal,
  ones: "ein eine einen einem einer",
  scales: { 100: "hundert", 1e3: "tausend", 1e6: "million millionen mio", 1e9: "milliarde milliarden" },
  months: "januar februar märz april mai juni juli august september oktober november dezember",
  lookalikes: "pro die war hat man den elf tag falls mit um von des ab du er es ja gilt bis",
  roles: {
    article: "der die das den dem des ein eine einen einem einer eines",
    filler: `oder ich du wir ihr man sich mir mich dir uns ihnen mein meine dein deine ihre ihren unser unsere sehr auch jede jeder jedes
      was wie wann wo wer welche welcher viel viele sein bitte kein_problem keine_sorge nicht_nur bis_zu`,
    preposition: "in im an am mit für bei beim aus über um zu zum zur pro je innerhalb als ab",
    pronoun: "es er sie dies diese dieser",
    present: "ist sind hat haben habe hast gibt wird werden kann können kannst darf dürfen beträgt betragen",
    past: "war waren hatte hatten gab wurde wurden betrug betrugen kostete dauerte",
    formerly: "früher bisher vorher zuvor ehemals damals letztes_jahr",
    now: "jetzt nun heute aktuell inzwischen derzeit",
    not: "nicht nie niemals kein keine keinen keinem keiner weder",
    without: "ohne statt anstatt anstelle außer",
    and: "und",
    but: "aber sondern jedoch während obwohl weil",
    that: "dass",
    if: "wenn falls ob",
    untrue: "mythos falsch irrtum veraltet überholt stimmt_nicht",
    change: "geändert erhöht gestiegen stieg gesenkt reduziert verlängert verkürzt",
    from: "von vom",
    to: "auf bis",
    beyond: "mehr_als weniger_als",
    yes: "ja",
    no: "nein",
    light:
      "kostet kosten dauert dauern erhalten erhält bekommen bekommt bekommst bieten bietet liegt gilt stehen muss müssen nur etwa ca normalerweise lange anspruch",
    generic: "frist richtlinie insgesamt preis mitarbeiter kunde kunden zeit",
  },
  units: {
    minute: "minuten",
    hour: "stunde stunden",
    day: "tag tage tagen werktage werktagen arbeitstage arbeitstagen",
    week: "woche wochen",
    month: "monat monate monaten monatlich",
    year: "jahr jahre jahren jährlich",
    percent: "prozent",
    degree: "grad",
    oclock: "uhr",
  },
};
