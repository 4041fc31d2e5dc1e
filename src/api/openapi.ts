import { z } from "zod";
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from "zod-openapi";
import { VERSION } from "../platform/package.ts";
import { type NamedOperation, OPERATIONS } from "./catalogue.ts";
import { errorBody } from "./http/reply.ts";
import { fullPath, isDownload, isForeign, takesJsonBody } from "./operation.ts";

const PARAMETER = /[:](\w+)(?:\{.*?\})?/g;

const idempotencyHeader = z.object({
  "Idempotency-Key": z.string().optional().describe("A repeat within 24 hours gets the first reply, and does nothing."),
});

const event = z.object({ event: z.string().optional(), data: z.string() }).describe("Each event of the stream.");
const EVENTS = { "text/event-stream": { schema: event } };

export function openApiDocument(): ReturnType<typeof createDocument> {
  const paths: ZodOpenApiPathsObject = {};
  for (const operation of OPERATIONS) {
    const path = fullPath(operation).replace(PARAMETER, "{$1}");
    paths[path] = { ...paths[path], [operation.method]: describe(operation) };
  }
  return createDocument(
    {
      openapi: "3.1.0",
      info: {
        title: "Errata",
        version: VERSION,
        description: "Correct a wrong answer once. Every app gets the fix, and answers that repeat it are blocked.",
        license: { name: "MIT", identifier: "MIT" },
      },
      security: [{ bearer: [] }, { apiKey: [] }],
      components: {
        securitySchemes: {
          bearer: { type: "http", scheme: "bearer" },
          apiKey: { type: "apiKey", in: "header", name: "x-api-key" },
        },
      },
      paths,
    },
    // Replies gain fields over time, so the document must not forbid ones that it does not list.
    {
      override: ({ jsonSchema, io }) => {
        if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      },
    },
  );
}

function describe(operation: NamedOperation): ZodOpenApiOperationObject {
  const { name, topic, summary, description, role, input, output, accepts, orJson } = operation;
  const inPath = Object.fromEntries([...operation.path.matchAll(PARAMETER)].map(([, field]) => [field, true]));
  const rest = input.omit(inPath);
  const hasBody = takesJsonBody(operation) && Object.keys(rest.shape).length > 0;
  const foreign = isForeign(operation) ? operation : undefined;
  const failure = (description: string) => ({ description, content: json(foreign?.protocol.errorSchema ?? errorBody) });
  return {
    operationId: name,
    tags: [topic],
    summary,
    description: [description, `Least role: ${role}.`, operation.unprefixed && "Also answers without `/v1`."]
      .filter(Boolean)
      .join(" "),
    "x-role": role,
    requestParams: {
      path: input.pick(inPath),
      ...(!takesJsonBody(operation) && { query: rest }),
      ...(operation.creates && { header: idempotencyHeader }),
      ...(foreign?.headers && { header: foreign.headers }),
    },
    ...(hasBody && { requestBody: { required: !rest.safeParse({}).success, content: json(rest) } }),
    ...(accepts && {
      requestBody: { required: true, content: { ...(orJson && jsonOrForm(rest)), ...files(accepts) } },
    }),
    responses: {
      [operation.status ?? 200]: {
        description: "Done.",
        content: isDownload(output) ? files(output) : { ...json(output), ...(foreign?.streams && EVENTS) },
      },
      "4XX": failure("Refused. `error` names the cause."),
      503: failure("The database cannot be reached. See Retry-After."),
      "5XX": failure("Errata failed, or a model that the request needed did."),
    },
  };
}

function json(schema: z.ZodType) {
  return { "application/json": { schema } };
}

function jsonOrForm(fields: z.ZodObject) {
  const form = fields.extend({ file: z.string().meta({ format: "binary" }) });
  return { ...json(fields), "multipart/form-data": { schema: form } };
}

function files(mediaTypes: readonly string[]) {
  return Object.fromEntries(
    mediaTypes.map((type) => [type, { schema: { type: "string", format: "binary" } as const }]),
  );
}
