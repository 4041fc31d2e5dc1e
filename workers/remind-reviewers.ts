import { remindReviewers as remind } from "../src/memory/corrections/lifecycle/remind.ts";
import type { Handler } from "./handler.ts";

export const remindReviewers: Handler = { kind: "remind-reviewers", run: remind };
