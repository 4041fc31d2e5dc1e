import type { Drill } from "./faults.ts";
import type { WriteKind } from "./ledger.ts";
import { REVIEWER } from "./stories.ts";

export interface Check {
  claim: string;
  /** How many things it looked at. A check that found none has failed, unless chance decides if there are any. */
  counted: number;
  mayBeNone?: true;
  unit: string;
  violations: string[];
}

/** Gives the mark of each stored write, as often as it took effect. */
const STORED: Record<WriteKind, string> = {
  // A correction that is submitted twice is confirmed.
  correction: "select explanation from corrections, generate_series(0, confirm_count)",
  approval: `select correction_id from corrections where validated_by = '${REVIEWER}'`,
  retirement: "select correction_id from corrections where status = 'deprecated'",
  feedback: "select message from feedback",
  note: "select text from notes",
  line: "select string_to_table(text, E'\\n') from blocks",
  session: "select agent from sessions",
  message: "select content from messages",
  ingest: "select title from ingests",
};

/** Each row names something that should have happened once, and counts it. */
const CREATIONS = `
  select id || ' has "created"', (select count(*)::int from audit_events where target_id = id and action = 'created')
  from (
    select session_id from sessions union all select ingest_id from ingests union all select draft_id from drafts
  ) as made (id)`;

const EFFECTS_ON_MEMORY = `
  select session_id || ' has message ' || index || ' in a topic',
    (select count(*)::int from topics t where t.session_id = m.session_id and index between start_index and end_index)
  from messages m
  union all
  select ingest_id || ', which is ' || status || ', made a draft',
    (select count(*)::int from drafts where title = 'Ingest: ' || i.title)
  from ingests i
  union all
  select note_id || ' has a vector',
    (select count(*)::int from search_entries join embeddings on item_id = shelf_id || ':' || position
     where entry_id like '%' || note_id)
  from notes`;

/** Each correction with its audit trail. */
const HISTORIES = `
  select correction_id as id, status, submitted_role = 'customer' as "wasSuggested",
    validated_by is not distinct from '${REVIEWER}' as "wasApproved",
    array(select action from audit_events where target_id = correction_id and tenant_id = c.tenant_id) as actions,
    (select count(*)::int from embeddings where item_id = correction_id and tenant_id = c.tenant_id) as vectors
  from corrections c`;

interface History {
  id: string;
  status: string;
  wasSuggested: boolean;
  wasApproved: boolean;
  actions: string[];
  vectors: number;
}

/** How often something happened, and the counts that would be right. */
type Tally = [what: string, times: number, allowed: number[]];

const timesOf = <Item>(item: Item, all: readonly Item[]) => all.filter((each) => each === item).length;
const onceIf = (condition: boolean) => [Number(condition)];

async function eachOnce({ sql }: Drill, query: string): Promise<Tally[]> {
  return (await sql.unsafe(query).values()).map(([what, times]) => [what, times, [1]]);
}

function tallied(claim: string, unit: string, tallies: readonly Tally[]): Check {
  const wrong = tallies.filter(([, times, allowed]) => !allowed.includes(times));
  return {
    claim,
    counted: tallies.filter(([, times, allowed]) => times > 0 || !allowed.includes(0)).length,
    unit,
    violations: wrong.map(([what, times, allowed]) => `${what}: ${times} times, not ${allowed.join(" or ")}`),
  };
}

/** Compares what the clients and the webhook's receiver were told with what is stored, once all jobs have ended. */
export async function runChecks(drill: Drill): Promise<Check[]> {
  const histories = await drill.sql.unsafe<History[]>(HISTORIES);
  return [
    ...(await checkWrites(drill)),
    await checkAudit(drill, histories),
    await checkJobEffects(drill, histories),
    await checkWebhooks(drill, histories),
    ...checkReads(drill),
  ];
}

async function checkWrites({ ledger, sql }: Drill): Promise<Check[]> {
  const stored = new Map<string, unknown[]>();
  for (const [kind, query] of Object.entries(STORED)) stored.set(kind, (await sql.unsafe(query).values()).flat());
  const tallies = (acknowledged: boolean) =>
    ledger.writes
      .filter((write) => write.acknowledged === acknowledged)
      .map(({ kind, mark }): Tally => [`${kind} ${mark} is stored`, timesOf(mark, stored.get(kind) ?? []), [1]]);
  return [
    tallied("every acknowledged write is stored, once", "writes", tallies(true)),
    // Its repeat was refused because it had taken effect, so that must be true.
    { ...tallied("so is every write whose reply was lost", "writes", tallies(false)), mayBeNone: true },
  ];
}

async function checkAudit(drill: Drill, histories: readonly History[]): Promise<Check> {
  const tallies = histories.flatMap(({ id, status, wasApproved, actions }) => {
    const expected: Record<string, boolean> = {
      created: true,
      approved: wasApproved,
      deprecated: status === "deprecated",
      quarantined: status === "quarantined",
    };
    const byPeople = new Set([...Object.keys(expected), ...actions]);
    for (const byJob of ["aliased", "revalidated"]) byPeople.delete(byJob);
    return [...byPeople].map(
      (action): Tally => [`${id} has "${action}"`, timesOf(action, actions), onceIf(expected[action] ?? false)],
    );
  });
  const orphans = await drill.sql`
    select target_id from audit_events e where target_type = 'correction'
    and not exists (select from corrections where correction_id = target_id and tenant_id = e.tenant_id)`;
  tallies.push(...orphans.map(({ target_id }): Tally => [`${target_id} is audited and not stored`, 1, [0]]));
  tallies.push(...(await eachOnce(drill, CREATIONS)));
  return tallied("every state change has exactly one audit event", "changes", tallies);
}

/** A job whose correction has moved on before it runs has nothing to do. */
async function checkJobEffects(drill: Drill, histories: readonly History[]): Promise<Check> {
  const tallies = histories.flatMap(({ id, status, wasSuggested, wasApproved, actions, vectors }): Tally[] => {
    const isRetired = status === "deprecated" || status === "quarantined";
    return [
      [`${id} got aliases`, timesOf("aliased", actions), isRetired ? [0, 1] : onceIf(status === "active")],
      [`${id} got a verdict`, timesOf("revalidated", actions), wasApproved ? [0, 1] : onceIf(wasSuggested)],
      [`${id} has a vector`, vectors, onceIf(status === "active")],
    ];
  });
  tallies.push(...(await eachOnce(drill, EFFECTS_ON_MEMORY)));
  return tallied("every job's effect is stored once", "effects", tallies);
}

async function checkWebhooks({ outside, sql }: Drill, histories: readonly History[]): Promise<Check> {
  const distinct = new Map(outside.deliveries.map((each) => [each.deliveryId, each.event]));
  const heard = [...distinct.values()];
  const tallies = histories.flatMap(({ id, status, wasSuggested, wasApproved }) => {
    const expected = {
      "correction.suggested": wasSuggested,
      "correction.activated": wasApproved || !wasSuggested,
      "correction.quarantined": status === "quarantined",
    };
    return Object.entries(expected).map(
      ([type, happened]): Tally => [`${type} of ${id} got an id`, timesOf(`${type} of ${id}`, heard), onceIf(happened)],
    );
  });
  for (const { draft_id } of await sql`select draft_id from drafts`) {
    tallies.push([`draft.created of ${draft_id} got an id`, timesOf(`draft.created of ${draft_id}`, heard), [1]]);
  }
  const unfinished = await sql`select delivery_id, status from webhook_deliveries where status <> 'delivered'`;
  tallies.push(...unfinished.map(({ delivery_id, status }): Tally => [`${delivery_id} is ${status}`, 1, [0]]));
  const repeats = outside.deliveries.length - distinct.size;
  return tallied("every webhook event arrives, under one id", `events, and ${repeats} repeats`, tallies);
}

function checkReads({ ledger }: Drill): Check[] {
  const expecting = (claim: string, reads: typeof ledger.readsInService, wanted: boolean) => ({
    claim,
    counted: reads.length,
    unit: "reads",
    violations: reads.filter(({ served }) => served !== wanted).map(({ description }) => description),
  });
  return [
    expecting("no replica serves a retired correction", ledger.readsAfterRetirement, false),
    expecting("each served it until then", ledger.readsInService, true),
  ];
}

/** What can be checked even if the service has not recovered. */
export function checkService({ ledger, cluster }: Drill): Check[] {
  const inexcusable = ledger.failures.filter(({ status }) => status !== 0 && status !== 503);
  return [
    {
      claim: "a request fails only by a broken connection or a 503",
      counted: ledger.requests,
      unit: `requests, of which ${ledger.failures.length} failed`,
      violations: [...inexcusable.map(({ description }) => description), ...ledger.surprises],
    },
    {
      claim: "no process exits unasked",
      counted: cluster.processes.length,
      unit: "processes",
      violations: cluster.processes.filter(({ crashed }) => crashed).map(({ name }) => name),
    },
  ];
}
