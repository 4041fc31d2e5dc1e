ALTER TABLE "corrections" ADD COLUMN "overridden_by" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "corrections" ADD COLUMN "changes_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "traffic_texts" ADD COLUMN "attributes" jsonb;--> statement-breakpoint
CREATE INDEX "corrections_by_next_change" ON "corrections" USING btree ("tenant_id","changes_at") WHERE changes_at is not null;--> statement-breakpoint
CREATE INDEX "corrections_always_served" ON "corrections" USING btree ("tenant_id","domain") WHERE always;