ALTER TABLE jobs FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE schedules FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE secrets FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE model_usage FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON jobs, schedules, secrets TO errata_tenant;
--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE ON model_usage TO errata_tenant;
--> statement-breakpoint
GRANT UPDATE (settings) ON tenants TO errata_tenant;
