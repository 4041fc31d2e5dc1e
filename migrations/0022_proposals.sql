CREATE TABLE "proposals" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"correction_id" text NOT NULL,
	"source_id" text NOT NULL,
	"crawl_id" text,
	"passages" jsonb NOT NULL,
	"has_lapsed" boolean DEFAULT false NOT NULL,
	"proposed_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "proposals_tenant_id_correction_id_pk" PRIMARY KEY("tenant_id","correction_id")
);
--> statement-breakpoint
ALTER TABLE "proposals" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "crawl_pages" ADD COLUMN "awaits_facts" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "crawls" ADD COLUMN "max_facts" integer DEFAULT 500 NOT NULL;--> statement-breakpoint
ALTER TABLE "crawls" ADD COLUMN "domain" text;--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "proposals_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "proposals_source" FOREIGN KEY ("tenant_id","source_id") REFERENCES "public"."sources"("tenant_id","source_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "proposals_by_source" ON "proposals" USING btree ("tenant_id","source_id");--> statement-breakpoint
CREATE INDEX "proposals_by_crawl" ON "proposals" USING btree ("tenant_id","crawl_id","proposed_at");--> statement-breakpoint
CREATE INDEX "crawl_pages_awaiting_facts" ON "crawl_pages" USING btree ("tenant_id","crawl_id","status","depth","found_at") WHERE awaits_facts;--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "proposals" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
ALTER TABLE proposals FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON proposals TO errata_tenant;
