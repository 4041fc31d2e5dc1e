/** What a model's similarities mean. */
export interface Calibration {
  /** From here up, two texts are about the same thing. */
  threshold: number;
  /** From here up, a remembered text may bear on a query. */
  related: number;
  /** We have measured it, so it may overrule a weak match of words. */
  measured: boolean;
  /** It finds all texts in another language alike. */
  englishOnly: boolean;
}

const UNKNOWN: Calibration = { threshold: 0.5, related: 0.4, measured: false, englishOnly: false };

const KNOWN: [name: RegExp, Partial<Calibration>][] = [
  [/(^|\/)all-minilm/i, { threshold: 0.5, related: 0.3, measured: true, englishOnly: true }],
  // The value that MemoSprout's users have.
  [/text-embedding-3-/i, { threshold: 0.42, related: 0.3 }],
  // These put even unrelated texts at 0.7 or more.
  [/ada-002|\be5-/i, { threshold: 0.85, related: 0.8 }],
];

export function calibrationOf(model: string): Calibration {
  return { ...UNKNOWN, ...KNOWN.find(([name]) => name.test(model))?.[1] };
}

/** False for a text in a script of which the model makes nothing. */
export function canRead(model: string, text: string): boolean {
  if (!calibrationOf(model).englishOnly) return true;
  const letters = text.replace(/\P{L}/gu, "");
  return 2 * letters.replace(/\P{sc=Latin}/gu, "").length >= letters.length;
}
