import { isUtf8 } from "node:buffer";
import { decodeBuffer, getEncoding } from "encoding-sniffer";
import { Refusal } from "../errors.ts";

export interface Declared {
  /** From a Content-Type. */
  charset?: string | null | undefined;
  /** Only a page's own <meta> names a charset. In any other text, one is an example. */
  isHtml?: boolean;
}

const MARK_BYTES = 3;
/** A byte that meant nothing, or what another script or UTF-8 looks like when it is read as Western. */
const GARBLED = /\uFFFD|[À-ÿ]{5}|Ã[\xa0-\xbf]|â€/;

/**
 * The one way from bytes to text, which is the WHATWG's: the byte order mark, the declared charset, a page's <meta>,
 * and then windows-1252, the standard's default, for what is not UTF-8.
 */
export function decode(bytes: Uint8Array, declared: Declared = {}): string {
  const defaultEncoding = isUtf8(bytes) ? "utf-8" : "windows-1252";
  try {
    return decodeBuffer(bytes as Buffer, { ...optionsFor(declared), defaultEncoding });
  } catch {
    throw new Refusal("invalid_input", "The text names a charset that browsers no longer read. Save it as UTF-8.");
  }
}

function optionsFor({ charset, isHtml }: Declared) {
  return { transportLayerEncodingLabel: charset ?? undefined, maxBytes: isHtml ? undefined : MARK_BYTES };
}

/** A warning for a text that only the default made Western, since its neighbours' code pages look no different. */
export function doubtAbout(bytes: Uint8Array, declared: Declared): string | undefined {
  const given = (defaultEncoding: string) => getEncoding(bytes, { ...optionsFor(declared), defaultEncoding });
  if (isUtf8(bytes) || given("utf-8") === given("windows-1252")) return undefined;
  return "names no charset, and was read as Western (windows-1252). If its letters are wrong, save it as UTF-8.";
}

/** Whether the bytes are plainly not in the charset that they were read in. */
export function isMisread(text: string, bytes: Uint8Array): boolean {
  return isUtf8(bytes) ? Buffer.byteLength(text) > bytes.length : GARBLED.test(text);
}

/** The same as `decode`, but refuses a text that is misread. */
export function decodeExactly(bytes: Uint8Array, declared: Declared = {}): string {
  const text = decode(bytes, declared);
  if (!isMisread(text, bytes)) return text;
  if (isUtf8(bytes))
    throw new Refusal("invalid_input", `is UTF-8, and not ${declared.charset} as its Content-Type says`);
  const line = text.slice(0, text.search(GARBLED)).split("\n").length;
  const fault = declared.charset ? `is not ${declared.charset.toUpperCase()}` : "is neither UTF-8 nor Western";
  throw new Refusal(
    "invalid_input",
    `${fault}${line > 1 ? `, on line ${line}` : ""}. Save it as UTF-8 (in Excel, as "CSV UTF-8"), or name its charset`,
  );
}

/** The text with the byte order mark that `decode` took off, so that a UTF-8 file can be written back as it came. */
export function withItsMark(text: string, bytes: Uint8Array): string {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? `\uFEFF${text}` : text;
}
