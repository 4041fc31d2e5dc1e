import type { Span } from "./token.ts";

const INVISIBLE = /\p{Default_Ignorable_Code_Point}+/gu;

/** A text as its reader sees it. A zero-width space within a number or a name would hide it from words and models. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, "");
}

/** Where a span of the visible text lies in the whole. */
export function spanInWhole(whole: string, span: Span): Span {
  let { start, end } = span;
  for (const { index, 0: hidden } of whole.matchAll(INVISIBLE)) {
    if (index >= end) break;
    if (index <= start) start += hidden.length;
    end += hidden.length;
  }
  return { start, end };
}

const MARKUP = /\*\*|__|`+|<\/?[a-z]{1,6}\d? ?\/?>|^#{1,6} |\\(?=[*_#])|\p{Emoji_Presentation}(?<![✅❌])/gmu;

/** Without emphasis, tags and emoji, which cost a model tokens and tell it nothing. */
export function plain(text: string): string {
  return text.replace(MARKUP, "").replace(/\s+/g, " ").trim();
}
