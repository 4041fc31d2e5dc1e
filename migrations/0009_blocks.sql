ALTER TABLE blocks FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE block_versions FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON blocks, block_versions TO errata_tenant;
