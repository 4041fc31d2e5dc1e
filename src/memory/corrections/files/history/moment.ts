import { instant } from "../../../../platform/text.ts";

/** The machine that wrote the folder may have a clock that runs ahead of ours. */
const CLOCK_SKEW_MS = 5 * 60_000;

/** When something happened. */
export const pastMoment = instant.refine((time) => Date.parse(time) <= Date.now() + CLOCK_SKEW_MS, "is in the future");
