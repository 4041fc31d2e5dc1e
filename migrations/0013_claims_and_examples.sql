ALTER TABLE "corrections" ADD COLUMN "claim" jsonb;--> statement-breakpoint
ALTER TABLE "corrections" ADD COLUMN "examples" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "false_blocks" ADD COLUMN "settled_at" timestamp (3) with time zone;