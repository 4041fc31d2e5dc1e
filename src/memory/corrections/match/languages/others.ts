import type { Language } from "./language.ts";

/**
 * Languages that are otherwise read as plain words and digits: Italian, Dutch, Swedish, Danish, Polish, Ukrainian,
 * Turkish, Vietnamese, Thai, Hindi, Arabic and Hebrew. Their negators are listed because missing one blocks a right answer.
 */
export const others: Language = {
  name: "other",
  roles: {
    filler: "sono di il della het een zijn är och jest",
    not: "non niet geen inte ikke nie не ні değil değildir yok không ไม่ ไม่ได้ ไม่ใช่ नहीं لا ليس ليست لم لن לא אין",
  },
  units: {},
  lookalikes: "di il non",
};
