ALTER TABLE agents FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE search_shelves FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE search_entries FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE search_terms FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE search_postings FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE notes FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON agents, search_shelves, search_entries, search_terms, search_postings, notes TO errata_tenant;
