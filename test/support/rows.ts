/** The libraries' own schemas, which hold no tenant's text. */
const LIBRARY_SCHEMAS = ["drizzle", "bullmq"];

/** Every table in the database, partitions included, with how row-level security stands on it. */
export function listTables(errata) {
  return errata.sql(
    `select format('%I.%I', nspname, relname) as name, relispartition as partition,
       relrowsecurity and relforcerowsecurity as forced,
       exists (select from pg_policy where polrelid = pg_class.oid) as "hasPolicy"
     from pg_class join pg_namespace on pg_namespace.oid = relnamespace
     where relkind in ('r', 'p', 'm') and nspname !~ '^(pg_|information_schema$)' and nspname <> all($1::text[])
     order by 1`,
    LIBRARY_SCHEMAS,
  );
}

/** By table, a count and a digest of the rows whose text matches a regular expression. Tables without any are left out. */
export async function rowsMatching(errata, pattern) {
  for (const { id } of await errata.sql("select tenant_id as id from tenants")) await errata.runtime.outcomes.flush(id);
  const tables = (await listTables(errata)).filter((table) => !table.partition);
  const digests = tables.map(({ name }) => {
    // A tenant's revision moves with a change in any of its domains.
    const row = name === "public.tenants" ? "(to_jsonb(t) - 'revision')::text" : "t::text";
    return `select '${name}' as name, count(*) || ' rows, ' || md5(string_agg(${row}, '' order by ${row})) as digest
            from ${name} t where ${row} ~ $1 having count(*) > 0`;
  });
  const found = await errata.sql(digests.join(" union all "), pattern);
  return Object.fromEntries(found.map(({ name, digest }) => [name.replace(/^public\./, ""), digest]));
}
