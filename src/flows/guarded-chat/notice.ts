/** What stands in place of a withheld answer. */
export const NOTICE = "This answer was withheld because it repeated a known mistake.";

export function noticeFor({ isStructured }: { isStructured: boolean }): string {
  return isStructured ? "" : NOTICE;
}
