import type { z } from "zod";
import { Refusal } from "../../platform/errors.ts";
import { describeIssues, plainMessages } from "../../platform/text.ts";
import type { Upload } from "../operation.ts";
import type { Exchange } from "./exchange.ts";

const MAX_JSON_BYTES = 1_000_000;
const MAX_UPLOAD_BYTES = 50 * 2 ** 20;
const MAX_FAULTS_NAMED = 10;

const utf8 = new TextDecoder();

export function readApiKey(c: Exchange): string {
  const { authorization, "x-api-key": plain } = c.env.incoming.headers;
  const apiKey = /^bearer +(\S+)$/i.exec(authorization ?? "")?.[1] ?? plain;
  if (typeof apiKey === "string" && apiKey) return apiKey;
  throw new Refusal("unauthorized", "Send an API key, as Authorization: Bearer KEY or as x-api-key.");
}

/** Whatever the Content-Type says, since `curl -d` says form. No body is the same as `{}`. */
export async function readJsonObject(c: Exchange, maxBytes = MAX_JSON_BYTES): Promise<Record<string, unknown>> {
  const text = utf8.decode(await readBody(c, maxBytes));
  let body: unknown;
  try {
    body = JSON.parse(text || "{}");
  } catch (error) {
    throw new Refusal("invalid_input", `body: is not valid JSON (${(error as Error).message}).`);
  }
  if (typeof body === "object" && body !== null && !Array.isArray(body)) return body as Record<string, unknown>;
  throw new Refusal("invalid_input", "body: must be a JSON object.");
}

export async function readUpload(c: Exchange, accepted: readonly string[]): Promise<Upload> {
  const mediaType = c.req.header("content-type")?.split(";")[0]?.trim().toLowerCase() ?? "";
  if (!accepted.includes(mediaType)) {
    throw new Refusal("unsupported_media_type", `Content-Type: must be one of ${accepted.join(", ")}.`);
  }
  return { mediaType, bytes: await readBody(c, MAX_UPLOAD_BYTES) };
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, plainMessages);
  if (result.success) return result.data;
  throw new Refusal("invalid_input", `${describeIssues(result.error).slice(0, MAX_FAULTS_NAMED).join("; ")}.`);
}

/** A declared length is checked before any byte is read, and a chunked body as it arrives. */
function readBody({ env: { incoming } }: Exchange, maxBytes: number): Promise<Uint8Array> {
  const tooLarge = () => new Refusal("too_large", `body: is larger than ${maxBytes.toLocaleString("en")} bytes.`);
  const cutShort = () => new Refusal("invalid_input", "body: the connection closed before it ended.");
  return new Promise((resolve, reject) => {
    if (Number(incoming.headers["content-length"]) > maxBytes) return reject(tooLarge());
    if (incoming.destroyed) return reject(cutShort());
    const chunks: Buffer[] = [];
    let size = 0;
    const collect = (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxBytes) return void chunks.push(chunk);
      incoming.off("data", collect);
      reject(tooLarge());
    };
    incoming.on("data", collect);
    incoming.once("end", () => resolve(Buffer.concat(chunks)));
    incoming.once("error", () => reject(cutShort()));
  });
}
