ALTER TABLE sources FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE source_versions FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE webhooks FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE webhook_deliveries FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON sources, source_versions, webhooks, webhook_deliveries TO errata_tenant;
