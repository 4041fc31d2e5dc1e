import { validateSuggestion } from "../src/memory/corrections/assist/validate.ts";
import type { Handler } from "./handler.ts";

export const validateCorrectionJob: Handler = {
  kind: "validate-correction",
  run: (ctx, { targetId, signal }) => validateSuggestion(ctx, targetId, signal),
};
