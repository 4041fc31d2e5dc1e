ALTER TABLE ingests FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE ingest_parts FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE ingest_pages FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON ingests, ingest_parts, ingest_pages TO errata_tenant;
