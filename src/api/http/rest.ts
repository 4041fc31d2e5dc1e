import type { Hono } from "hono";
import { once } from "../../core/idempotency.ts";
import { DEFAULT_TENANT_ID } from "../../core/tenants/tenant.ts";
import { contextFor, type Runtime } from "../../flows/runtime.ts";
import { sha256 } from "../../platform/digest.ts";
import { Refusal } from "../../platform/errors.ts";
import { type NamedOperation, OPERATIONS } from "../catalogue.ts";
import type { Gate } from "../gate.ts";
import { type Call, type Download, isDownload, takesJsonBody } from "../operation.ts";
import type { Exchange, HttpEnv } from "./exchange.ts";
import { downloadReply, jsonReply } from "./reply.ts";
import { parseInput, readApiKey, readJsonObject, readUpload } from "./request.ts";

/** Gives every declared operation its route. */
export function mountOperations(app: Hono<HttpEnv>, runtime: Runtime, gate: Gate): void {
  const methodsByPath = new Map<string, string[]>();
  for (const operation of OPERATIONS) {
    for (const prefix of operation.unprefixed ? ["/v1", ""] : ["/v1"]) {
      const path = prefix + operation.path;
      const method = operation.method.toUpperCase();
      app.on(method, path, (c) => answer(c, operation, prefix === ""));
      methodsByPath.set(path, [...(methodsByPath.get(path) ?? []), method]);
    }
  }
  for (const [path, methods] of methodsByPath) {
    app.all(path, (c) => {
      c.env.outgoing.setHeader("allow", methods.join(", "));
      throw new Refusal("method_not_allowed", `${path} takes ${methods.join(" or ")}, not ${c.req.method}.`);
    });
  }

  async function answer(c: Exchange, operation: NamedOperation, unprefixed: boolean): Promise<Response> {
    c.set("operation", operation.name);
    const apiKey = readApiKey(c);
    const { tenantId, handle } = await admit(c, operation, apiKey);

    const upload = operation.accepts && (await readUpload(c, operation.accepts));
    const fields = takesJsonBody(operation) ? await readJsonObject(c) : c.req.query();
    const input = parseInput(operation.input, Object.assign(fields, c.req.param()));
    const run = () => handle(input, { unprefixed, upload });
    if (isDownload(operation.output)) return downloadReply((await run()) as Download);

    const status = operation.status ?? 200;
    const runAsJson = async () => JSON.stringify(await run());
    const idempotencyKey = operation.creates && c.req.header("idempotency-key");
    if (!idempotencyKey) return jsonReply(await runAsJson(), status);

    const inputDigest = sha256(JSON.stringify([operation.name, input, upload && sha256(upload.bytes)]));
    const { db } = runtime.database.forTenant(tenantId);
    const { reply, replayed } = await once(db, { apiKey, idempotencyKey, inputDigest }, runAsJson);
    return jsonReply(reply, status, replayed ? { "idempotent-replayed": "true" } : undefined);
  }

  /** Binds the operation's handler to whoever holds the key, and names the tenant that keeps their receipts. */
  async function admit(c: Exchange, operation: NamedOperation, apiKey: string): Promise<Admitted> {
    if (operation.role === "operator") {
      await gate.admitOperator(apiKey);
      return { tenantId: DEFAULT_TENANT_ID, handle: (input) => operation.handle(runtime.database, input) };
    }
    const identity = await gate.admitTenant(apiKey, operation.role);
    c.set("identity", identity);
    const ctx = contextFor(runtime, identity.tenant, identity.key, c.get("requestId"), c.get("startedAt"));
    return { tenantId: identity.tenant.tenantId, handle: (input, call) => operation.handle(ctx, input, call) };
  }
}

interface Admitted {
  tenantId: string;
  handle(input: Record<string, unknown>, call: Call): Promise<unknown>;
}
