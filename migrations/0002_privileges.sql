-- Forced, so that the policies bind the tables' owner too.
ALTER TABLE tenants FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE api_keys FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE rate_windows FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE idempotent_requests FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE actors FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE audit_events FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE outcomes FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE daily_outcomes FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE correction_outcomes FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE corrections FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE feedback FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
GRANT USAGE ON SCHEMA public TO errata_tenant;
--> statement-breakpoint
-- A tenant reads its ceilings and cannot change them.
GRANT SELECT, UPDATE (revision) ON tenants TO errata_tenant;
--> statement-breakpoint
GRANT INSERT, UPDATE, DELETE ON tenants TO errata_system;
--> statement-breakpoint
GRANT SELECT, INSERT ON audit_events TO errata_tenant;
--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE ON api_keys, actors, corrections TO errata_tenant;
--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE
  ON rate_windows, idempotent_requests, outcomes, daily_outcomes, correction_outcomes, feedback TO errata_tenant;
--> statement-breakpoint
CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP <> 'TRUNCATE' AND EXISTS (SELECT FROM public.erasures WHERE rows IS NULL) THEN RETURN NULL; END IF;
  RAISE EXCEPTION 'audit events are append-only' USING ERRCODE = 'insufficient_privilege';
END $$;
--> statement-breakpoint
-- Deleting a tenant cascades from inside a trigger, and is the only way but erasure that events go.
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_events
  FOR EACH STATEMENT WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_audit_change();
--> statement-breakpoint
-- Partitions are reached through `outcomes` alone: no role is granted this schema.
CREATE SCHEMA partitions;
--> statement-breakpoint
-- Makes the partition that holds `moment`. All that predates Errata, such as imported history, shares one.
CREATE FUNCTION ensure_outcome_partition(moment timestamptz) RETURNS void LANGUAGE plpgsql
SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET timezone = 'UTC' AS $$
DECLARE
  first_month constant timestamptz := '2026-01-01';
  starts timestamptz := date_trunc('month', moment);
  ends timestamptz := starts + interval '1 month';
  name text := 'partitions.outcomes_' || to_char(moment, 'YYYY_MM');
BEGIN
  IF moment < first_month THEN
    starts := '-infinity';
    ends := first_month;
    name := 'partitions.outcomes_before_2026';
  END IF;
  IF to_regclass(name) IS NOT NULL THEN RETURN; END IF;
  -- The lock that attaching needs anyway. It leaves reads and writes alone, and makes rival callers take turns.
  LOCK TABLE ONLY public.outcomes IN SHARE UPDATE EXCLUSIVE MODE;
  IF to_regclass(name) IS NOT NULL THEN RETURN; END IF;
  EXECUTE format('CREATE TABLE %s (LIKE public.outcomes)', name);
  EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', name);
  EXECUTE format($policy$CREATE POLICY tenant_isolation ON %s TO errata_tenant
    USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid)$policy$, name);
  EXECUTE format('ALTER TABLE public.outcomes ATTACH PARTITION %s FOR VALUES FROM (%L) TO (%L)', name, starts, ends);
END $$;
--> statement-breakpoint
REVOKE ALL ON FUNCTION ensure_outcome_partition FROM PUBLIC;
--> statement-breakpoint
GRANT EXECUTE ON FUNCTION ensure_outcome_partition TO errata_tenant;
