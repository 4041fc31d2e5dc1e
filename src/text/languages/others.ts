import type { Language } from "./language.ts";

/**
 * Every other language is read as plain words and digits. Negators are listed for the larger ones, because missing one
 * blocks a right answer, and so are the commonest words of grammar and time, which would otherwise pass for a subject.
 */
export const others: Language = {
  name: "other",
  roles: {
    filler: `sono di il della de het een onze zijn är och jest là của είναι
      คือ เป็น ค่ะ ครับ है हैं में का की के को هي هو في من`,
    not: `non niet geen inte ikke nie není nejsou nu ei не ні δεν όχι değil değildir yok không
      ไม่ ไม่ได้ ไม่ใช่ नहीं নয় না نہیں نیست لا ليس ليست لم لن לא אין`,
    without: "وليس وليست",
    but: "bensì maar ale але nhưng แต่ लेकिन बल्कि لكن ولكن بل אבל אלא",
  },
  units: {
    day: "giorno giorni dagen dagar dage dni дні днів gün gündür ngày วัน दिन दिनों يوم يوما أيام ימים",
    month: "mese mesi maanden månader miesięcy місяців tháng เดือน महीने شهر شهرا أشهر חודשים",
    rupee: "रुपये रुपए",
    year: "anni jaar år lata роки років yıl yıldır ปี साल वर्ष سنة سنوات שנים",
  },
  lookalikes: "di il non de nu ei ale là",
};
