import { Refusal } from "../../../platform/errors.ts";

const ROUTES = {
  openai: "OpenAI's format: call /v1/chat/completions",
  anthropic: "Anthropic's format: call /v1/messages",
};

/** To drop such a part would change the answer without a word, so the request is refused. */
export function untranslatable(field: string, what: string, upstream: keyof typeof ROUTES): Refusal {
  return new Refusal("invalid_input", `${field}: ${what} cannot be translated. The model speaks ${ROUTES[upstream]}.`);
}
