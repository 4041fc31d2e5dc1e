import { useState } from "preact/hooks";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input, Select } from "../../ui/fields.tsx";
import type { FormValues } from "../../ui/form-values.ts";
import { toast } from "../../ui/toasts.tsx";
import { Panel, type Stored } from "./group.tsx";

const MODELS = {
  llm: { title: "Chat model", use: "Extracts corrections from chat, and answers through the gateway." },
  validationLlm: { title: "Judge", use: "Validates suggestions. It must be another model than the chat model." },
  embedding: { title: "Embedding model", use: "Finds corrections by meaning." },
};

type ModelName = keyof typeof MODELS;

const PROVIDERS: Record<NonNullable<Stored["llm"]>["provider"], string> = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  deepseek: "DeepSeek",
  qwen: "Qwen",
  kimi: "Kimi",
  xiaomi: "Xiaomi",
  minimax: "MiniMax",
  groq: "Groq",
  togetherai: "Together AI",
  openrouter: "OpenRouter",
  ollama: "Ollama",
  "openai-compatible": "Another, in OpenAI's format",
  "anthropic-compatible": "Another, in Anthropic's format",
};

export function Models({ stored }: { stored: Stored }) {
  const [editing, setEditing] = useState<ModelName>();
  return (
    <Panel title="Models" about="All are optional. Their keys are stored encrypted, and never shown again.">
      <ul class="items card">
        {(Object.keys(MODELS) as ModelName[]).map((name) => (
          <li key={name}>
            <div class="lines">
              <strong>{MODELS[name].title}</strong>
              <small>{MODELS[name].use}</small>
            </div>
            {stored[name] ? <code>{stored[name].model}</code> : <span class="muted">Server's default</span>}
            <Button aria-label={`Change the ${MODELS[name].title.toLowerCase()}`} onClick={() => setEditing(name)}>
              Change
            </Button>
          </li>
        ))}
      </ul>
      {editing && <EditModel name={editing} stored={stored[editing]} onClose={() => setEditing(undefined)} />}
    </Panel>
  );
}

function EditModel({ name, stored, onClose }: { name: ModelName; stored: Stored[ModelName]; onClose: () => void }) {
  const isChat = name !== "embedding";
  const storedProvider = stored ? ("provider" in stored ? String(stored.provider) : "openai") : "";
  const [provider, setProvider] = useState(storedProvider);
  // Another provider's URL and model would be wrong for this one.
  const kept = provider === storedProvider ? stored : null;
  const modelIn = (values: FormValues) => ({
    ...(isChat && { provider }),
    model: values.text("model"),
    baseUrl: values.text("baseUrl"),
    apiKey: values.text("apiKey"),
    timeoutMs: values.number("timeoutMs"),
  });
  return (
    <FormDialog
      title={MODELS[name].title}
      action="Save"
      write={(api, values) => api.call("PATCH /settings", { [name]: provider ? modelIn(values) : null })}
      onDone={() => toast("Saved.")}
      onClose={onClose}
    >
      <Select
        label="Provider"
        options={{
          "": "The server's default, if it has one",
          ...(isChat ? PROVIDERS : { openai: "Any in OpenAI's format" }),
        }}
        value={provider}
        onChange={({ currentTarget }) => setProvider(currentTarget.value)}
      />
      {provider && (
        <div key={provider} class="stack">
          <Input label="Model" name="model" defaultValue={kept?.model} hint="Blank: the provider's usual one." />
          <Input
            label="Base URL"
            name="baseUrl"
            type="url"
            defaultValue={kept?.baseUrl}
            hint="Blank: the provider's own."
          />
          <Input
            label="Provider's API key"
            name="apiKey"
            type="password"
            autocomplete="new-password"
            hint={kept?.hasApiKey && "Blank keeps the stored one, unless the URL changes."}
          />
          <Input
            label="Timeout in milliseconds"
            name="timeoutMs"
            type="number"
            min={1}
            defaultValue={kept?.timeoutMs.toString()}
          />
        </div>
      )}
    </FormDialog>
  );
}
