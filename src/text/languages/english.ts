import { toCardinal, toOrdinal } from "n2words/en-US";
import type { Language } from "./language.ts";

export const english: Language = {
  name: "en",
  spell: toCardinal,
  spellOrdinal: toOrdinal,
  ones: "a an",
  numbers: { 0.5: "half_a half_an" },
  signs: { minus: "minus negative", belowZero: "below_zero", point: "point", half: "and_a_half ½ 1/2" },
  scales: { 12: "dozen", 100: "hundred", 1e3: "thousand k", 1e6: "million mn", 1e9: "billion bn", 1e12: "trillion" },
  months:
    "january/jan february/feb march/mar april/apr may june/jun july/jul august/aug september/sep/sept october/oct november/nov december/dec",
  roles: {
    article: "a an the",
    filler: `i me my we us our ours you your yours their theirs his her hers its him them these those there here
      be been being so too very just also then than or each every any some such own other another both either
      what how when where why whom whose much many please well oh ok okay hi hello thanks thank_you sorry
      myself yourself itself themselves something anything someone anyone else one_of i_think i_believe we_think we_believe feel_free as_i_said as_you_said as_you_mentioned that_is_right no_need_to_worry etc eg ie s
      no_problem no_worries no_doubt no_matter not_only not_just not_to_worry do_not_worry do_not_forget do_not_hesitate
      never_mind without_a_doubt of_course as_well in_fact you_are_not_wrong if_i_recall if_i_remember if_i_am_not_mistaken
      no_more_than not_more_than no_less_than not_less_than no_fewer_than no_later_than not_later_than not_exceed
      no_longer_than no_shorter_than not_be_less_than not_be_more_than not_be_shorter_than not_be_longer_than
      up_to at_least at_most is_used_to are_used_to be_used_to`,
    preposition:
      "of in on at by for with as into onto about via through per within during upon across among between around out up down",
    pronoun: "it they he she this",
    present: "is are am has have do does can could will would shall should may might",
    past: "was were had did",
    formerly: `used_to use_to previously formerly historically in_the_past at_one_time back_then was_once were_once
      last_year until_recently until_last old_policy old_rule old_rules old_price previous_policy earlier_policy prior_policy
      old_handbook older_versions earlier_versions previous_version up_from down_from before_: old_: previous_:`,
    erstwhile: "former ex",
    now: "now nowadays today currently these_days",
    not: "not never no_longer neither nor very_few hardly rarely seldom unlikely none nobody nothing no_one",
    barred:
      "unable ineligible unavailable impossible unsupported prohibited forbidden banned barred disallowed excluded discontinued stopped ceased avoid stepped_down resigned deprecated withdrawn dropped_support",
    without:
      "no without instead_of rather_than unlike except excluding other_than than_to as_opposed_to compared_to compared_with versus vs replaces replacing",
    non: "non",
    and: "and plus",
    but: "but however whereas while although though yet because therefore instead otherwise",
    that: "that which who",
    if: "if whether suppose supposing assuming imagine unless hypothetically",
    hearsay: `think thinks thought believe believes believed assume assumes some_say people_say some_claim
      may_have_heard might_have_heard may_have_read might_have_read may_have_seen might_have_seen you_heard you_said you_mentioned you_asked
      i_said i_told i_stated sites_say sources_say websites_say often_said i_wish we_plan_to planning_to hope_to
      supposedly allegedly it_is_said is_said_to pretend pretends pretended rumor rumour rumors rumours legend_says according_to_legend superstition folklore contrary_to`,
    untrue: `myth myths misconception misconceptions misunderstanding false falsely untrue wrong wrongly incorrect incorrectly inaccurate mistake mistaken mistakenly
      erroneously outdated out_of_date obsolete superseded typo not_true not_correct not_accurate not_right not_the_case no_evidence
      no_longer_true no_longer_correct no_longer_valid no_longer_accurate no_longer_the_case no_longer_applies`,
    change: `changed changes change increased increase increases rose risen raised grew grown extended reduced decreased dropped fell lowered cut
      shortened moved switched migrated updated revised went gone jumped doubled renamed`,
    from: "from",
    to: "to till",
    beyond:
      "more_than less_than fewer_than greater_than longer_than shorter_than higher_than lower_than over under above below exceeds save saves extra additional adds have_used has_used already_used have_taken has_taken already_taken",
    apart: "left remaining ago in_advance ahead earlier later cheaper off",
    yes: "yes yeah yep correct absolutely indeed sure certainly",
    no: "no nope",
    light: `get gets got getting take takes took taken taking give gives gave given receive receives received cost costs costing last lasts lasted
      make makes made use uses used using offer offers offered provide provides provided include includes included including come comes came
      go goes going need needs needed must want wants like know known say says said tell told see find let lets allow allows allowed permitted
      entitled able possible set stands remains run runs charge charges charged priced amounts equals means called named located based happen happens
      expect note remember keep keeps kept retain retains retained try help way usually typically normally generally approximately approx roughly exactly actually really still
      completely totally entirely definitely absolutely certainly indeed
      only always often probably likely maybe perhaps simply unfortunately according long soon again already even once all more most eligible available accept accepts accepted supported contact reach visit write_to welcome bring`,
    generic: `policy period window time total amount number limit allowance entitlement rate price pricing fee duration length maximum minimum max
      employee employees staff customer customers user users people person everyone company team standard current new flat full full_time
      answer question name thing type kind option information details value business calendar`,
  },
  units: {
    millisecond: "ms millisecond milliseconds",
    second: "second seconds sec secs",
    minute: "minute minutes min mins",
    hour: "hour hours hr hrs h hourly",
    day: "day days daily",
    week: "week weeks wk wks weekly",
    month: "month months mo monthly",
    year: "year years yr yrs yearly annually annum",
    percent: "% percent per_cent pct",
    dollar: "$ dollar dollars usd bucks us_dollars",
    cent: "¢ cent cents",
    euro: "€ euro euros eur",
    pound: "£ gbp pounds_sterling quid",
    poundOfEitherKind: "pound pounds",
    yen: "yen jpy",
    yuan: "yuan cny rmb renminbi",
    yenOrYuan: "¥",
    won: "₩ krw",
    rouble: "₽ rub rouble roubles ruble rubles",
    rupiah: "rp idr rupiah",
    rupee: "₹ inr rupee rupees rs",
    real: "brl",
    peso: "peso pesos mxn",
    franc: "chf franc francs",
    milligram: "mg milligram milligrams",
    gram: "g gram grams",
    kilogram: "kg kilo kilos kilogram kilograms",
    poundWeight: "lb lbs",
    ounce: "oz ounce ounces",
    millilitre: "ml millilitres milliliters",
    litre: "l litre litres liter liters",
    millimetre: "mm millimetres millimeters",
    centimetre: "cm centimetres centimeters",
    metre: "metre metres meter meters",
    kilometre: "km kilometre kilometres kilometer kilometers",
    inch: "inch inches",
    foot: "ft foot feet",
    mile: "mi mile miles",
    kilobyte: "kb kilobyte kilobytes",
    megabyte: "mb megabyte megabytes",
    gigabyte: "gb gigabyte gigabytes gigs",
    terabyte: "tb terabyte terabytes",
    celsius: "°c celsius degrees_celsius degrees_c",
    fahrenheit: "°f fahrenheit degrees_fahrenheit degrees_f",
    degree: "° degree degrees",
    am: "am in_the_morning",
    pm: "pm in_the_afternoon in_the_evening",
    oclock: "o'clock",
  },
  synonyms: [
    "email e_mail",
    "version v",
    "start starts started begin begins began",
    "reply replies respond responds response",
    "weigh weighs weight",
    "buy bought purchase purchases purchased",
    "require required requires mandatory compulsory",
    "film films movie movies",
    "request requests req",
    "checkin check_in",
    "checkout check_out",
    "login log_in signin sign_in",
    "logout log_out sign_out",
    "signup sign_up",
    "pickup pick_up",
    "dropoff drop_off",
    "optin opt_in",
    "optout opt_out",
    "maximum max",
    "monday mon",
    "tuesday tue tues",
    "wednesday wed",
    "thursday thu thur thurs",
    "friday fri",
    "us usa united_states",
    "uk united_kingdom",
  ],
};
