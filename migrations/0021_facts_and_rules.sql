ALTER TABLE "corrections" ADD COLUMN "kind" text DEFAULT 'fact' NOT NULL;--> statement-breakpoint
ALTER TABLE "corrections" ADD COLUMN "always" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "corrections" ADD COLUMN "audience" jsonb;--> statement-breakpoint
ALTER TABLE "corrections" ADD COLUMN "effective_at" timestamp (3) with time zone;