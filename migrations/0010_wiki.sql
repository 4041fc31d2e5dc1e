ALTER TABLE vaults FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE pages FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE page_versions FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE page_citations FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE attachments FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE drafts FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE draft_changes FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON vaults, pages, page_versions, page_citations, attachments, drafts, draft_changes TO errata_tenant;
