import * as leftovers from "../src/flows/drop-leftovers.ts";
import type { Handler } from "./handler.ts";

export const dropLeftovers: Handler = { kind: "drop-leftovers", run: leftovers.dropLeftovers };
