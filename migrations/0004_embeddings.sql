ALTER TABLE vector_spaces FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE embeddings FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON vector_spaces, embeddings TO errata_tenant;
