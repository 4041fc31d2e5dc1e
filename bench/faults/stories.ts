import type { Client } from "./client.ts";
import type { Replica } from "./replica.ts";

/** What one user does. `mark` is the story's own: as a domain, it keeps its corrections from meeting any other's. */
export type Story = (client: Client, mark: string, vaultId: string) => Promise<unknown>;

/** Approvals carry this name, which tells them from a judge's validations. */
export const REVIEWER = "reviewer";

const leave = (days: number) => `Annual leave is ${days} days`;

interface Correction {
  correctionId: string;
  domain: string;
}

function correct(client: Client, domain: string, wrong: number, right: number, role?: "customer") {
  const explanation = `${domain} ${right}`;
  const body = { wrong: leave(wrong), correct: leave(right), domain, explanation, role };
  return client.write<Correction>("correction", explanation, { method: "POST", path: "/v1/correct", body });
}

function approve(client: Client, { correctionId }: Correction) {
  const path = `/v1/corrections/${correctionId}/approve`;
  return client.write("approval", correctionId, { method: "POST", path, body: { by: REVIEWER } });
}

/** Whether the replica serves the correction there. Undefined if it gave no answer. */
async function serves(client: Client, replica: Replica, { correctionId, domain }: Correction, path: string) {
  const body = { domain, answer: `${leave(12)}.`, query: "How much annual leave do I get?" };
  const reply = await client.read<{ corrections: { id?: string; correctionId?: string }[] }>(replica, {
    method: "POST",
    path,
    body,
  });
  return reply?.corrections.some((served) => (served.id ?? served.correctionId) === correctionId);
}

function askEachReplica(
  client: Client,
  correction: Correction,
  book: "readsInService" | "readsAfterRetirement",
): Promise<unknown> {
  const reads = client.cluster.replicas.flatMap((replica) =>
    ["/v1/check", "/v1/context"].map(async (path) => {
      const served = await serves(client, replica, correction, path);
      const description = `${correction.correctionId} at ${path} of ${replica.process.name}`;
      if (served !== undefined) client.ledger[book].push({ description, served });
    }),
  );
  return Promise.all(reads);
}

/** Both replicas have served the correction, and are busy with it, as it is retired. They are then asked at once. */
async function retireWhileServed(client: Client, correction: Correction, retire: () => Promise<unknown>) {
  await askEachReplica(client, correction, "readsInService");
  const bystanders = client.cluster.replicas.map((replica) => serves(client, replica, correction, "/v1/check"));
  await Promise.all([
    ...bystanders,
    retire().then((acknowledged) => acknowledged && askEachReplica(client, correction, "readsAfterRetirement")),
  ]);
}

async function deprecate(client: Client, correction: Correction) {
  const request = { method: "DELETE", path: `/v1/corrections/${correction.correctionId}` } as const;
  await retireWhileServed(client, correction, () => client.write("retirement", correction.correctionId, request));
}

export const STORIES: Story[] = [
  async function correctAndDeprecate(client, mark) {
    const correction = await correct(client, mark, 12, 15);
    if (correction) await deprecate(client, correction);
  },

  function suggestForTheJudge(client, mark) {
    return correct(client, mark, 12, 15, "customer");
  },

  async function correctAndSupersede(client, mark) {
    const first = await correct(client, mark, 12, 15);
    if (first) await retireWhileServed(client, first, () => correct(client, mark, 15, 18));
  },

  async function suggestApproveAndAskInOtherWords(client, mark) {
    const suggestion = await correct(client, mark, 12, 15, "customer");
    if (!suggestion || !(await approve(client, suggestion))) return;
    const body = { domain: mark, query: "Can I go on holiday?" };
    const reply = await client.insist<{ degraded?: boolean }>({ method: "POST", path: "/v1/context", body });
    if (reply?.degraded) client.ledger.degradedReads++;
  },

  function complain(client, mark) {
    return client.write("feedback", mark, {
      method: "POST",
      path: "/v1/feedback",
      body: { topic: "leave", message: mark },
    });
  },

  async function takeNotes(client, mark) {
    const body = { text: mark };
    await client.write("note", mark, { method: "POST", path: "/v1/agents/helper/archive", body });
    await client.write("line", mark, { method: "POST", path: "/v1/agents/helper/blocks/notes/append", body });
  },

  async function talk(client, mark) {
    const opening = { method: "POST", path: "/v1/sessions", body: { agent: mark } } as const;
    const session = await client.write<{ sessionId: string }>("session", mark, opening);
    if (!session) return;
    const path = `/v1/sessions/${session.sessionId}/messages`;
    for (const role of ["user", "assistant"]) {
      const content = `The ${role} of ${mark} speaks about leave.`;
      await client.write("message", content, { method: "POST", path, body: { messages: [{ role, content }] } });
    }
  },

  function ingestASource(client, mark, vaultId) {
    const content = `${leave(15)} for every employee. Days that are left over in December can be taken until March.`;
    return client.write("ingest", mark, {
      method: "POST",
      path: `/v1/vaults/${vaultId}/ingest`,
      body: { title: mark, content },
    });
  },
];
