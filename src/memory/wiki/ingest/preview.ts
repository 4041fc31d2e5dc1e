import type { z } from "zod";
import type { Context } from "../../../core/context.ts";
import { downloadWhole } from "../../../core/sources/download.ts";
import { Refusal } from "../../../platform/errors.ts";
import { OutboundError } from "../../../platform/outbound.ts";
import { extract, gapsIn } from "./extract.ts";
import { downloaded, type Material } from "./material.ts";
import { materialIn, type sourceFields, type UploadedFile } from "./request.ts";
import { ruleAgainst } from "./rules.ts";

/** Extraction alone: what an ingest would work from, and what the rules would say of it. Nothing is stored. */
export async function previewSource(ctx: Context, request: z.output<typeof sourceFields>, upload?: UploadedFile) {
  const extraction = await extract(materialIn(request, upload) ?? (await fetchMaterial(ctx, request)));
  const { format, title = null, markdown } = extraction;
  return { format, title, markdown, rejection: ruleAgainst(extraction) ?? null, warnings: gapsIn(extraction) };
}

async function fetchMaterial(
  { outbound }: Context,
  { url = "", format }: z.output<typeof sourceFields>,
): Promise<Material> {
  outbound.requirePublic(url, "url");
  try {
    return downloaded(await downloadWhole(outbound, url), format);
  } catch (error) {
    throw error instanceof OutboundError ? new Refusal("invalid_input", `url: ${error.message}`) : error;
  }
}
