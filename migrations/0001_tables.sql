CREATE TABLE "agents" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"agent_id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"domains" text[],
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "agents_tenant_id_agent_id_pk" PRIMARY KEY("tenant_id","agent_id"),
	CONSTRAINT "agents_by_name" UNIQUE("tenant_id","name")
);
--> statement-breakpoint
ALTER TABLE "agents" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "analytics_logins" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"login" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "analytics_logins_tenant_id_login_pk" PRIMARY KEY("tenant_id","login"),
	CONSTRAINT "analytics_logins_by_login" UNIQUE("login")
);
--> statement-breakpoint
ALTER TABLE "analytics_logins" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "actors" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"actor_id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"name" text,
	"subject" text DEFAULT '' NOT NULL,
	CONSTRAINT "actors_tenant_id_actor_id_pk" PRIMARY KEY("tenant_id","actor_id"),
	CONSTRAINT "actors_by_name" UNIQUE("tenant_id","subject","name")
);
--> statement-breakpoint
ALTER TABLE "actors" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_events" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"event_id" bigint GENERATED ALWAYS AS IDENTITY (sequence name "audit_events_event_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"occurred_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"target_type" text NOT NULL,
	"target_id" text NOT NULL,
	"action" text NOT NULL,
	"domain" text,
	"key_id" text,
	"actor_id" uuid NOT NULL,
	"reason" text DEFAULT '' NOT NULL,
	"before" jsonb,
	"after" jsonb,
	"revision" bigint,
	CONSTRAINT "audit_events_tenant_id_event_id_pk" PRIMARY KEY("tenant_id","event_id")
);
--> statement-breakpoint
ALTER TABLE "audit_events" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "block_versions" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"block_id" uuid NOT NULL,
	"version" integer NOT NULL,
	"action" text NOT NULL,
	"text" text NOT NULL,
	"app" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "block_versions_tenant_id_block_id_version_pk" PRIMARY KEY("tenant_id","block_id","version")
);
--> statement-breakpoint
ALTER TABLE "block_versions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "blocks" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"block_id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"agent_id" uuid NOT NULL,
	"subject" text,
	"label" text NOT NULL,
	"text" text NOT NULL,
	"version" integer NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "blocks_tenant_id_block_id_pk" PRIMARY KEY("tenant_id","block_id"),
	CONSTRAINT "blocks_by_label" UNIQUE NULLS NOT DISTINCT("tenant_id","agent_id","subject","label")
);
--> statement-breakpoint
ALTER TABLE "blocks" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "fleets" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"fleet_id" text NOT NULL,
	"name" text NOT NULL,
	"domains" text[],
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "fleets_tenant_id_fleet_id_pk" PRIMARY KEY("tenant_id","fleet_id")
);
--> statement-breakpoint
ALTER TABLE "fleets" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "message_gists" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"session_id" text NOT NULL,
	"index" integer NOT NULL,
	"gist" jsonb NOT NULL,
	CONSTRAINT "message_gists_tenant_id_session_id_index_pk" PRIMARY KEY("tenant_id","session_id","index")
);
--> statement-breakpoint
ALTER TABLE "message_gists" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "messages" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"session_id" text NOT NULL,
	"index" integer NOT NULL,
	"role" text NOT NULL,
	"content" text NOT NULL,
	"subject" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "messages_tenant_id_session_id_index_pk" PRIMARY KEY("tenant_id","session_id","index")
);
--> statement-breakpoint
ALTER TABLE "messages" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "sessions" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"session_id" text NOT NULL,
	"agent" text NOT NULL,
	"subject" text,
	"domains" text[],
	"fleet_id" text,
	"color" text,
	"standing" boolean DEFAULT false NOT NULL,
	"drift" jsonb NOT NULL,
	"graph" jsonb NOT NULL,
	"inject" jsonb NOT NULL,
	"message_count" integer DEFAULT 0 NOT NULL,
	"ingested_count" integer DEFAULT 0 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "sessions_tenant_id_session_id_pk" PRIMARY KEY("tenant_id","session_id")
);
--> statement-breakpoint
ALTER TABLE "sessions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "topic_edges" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"from_id" text NOT NULL,
	"to_id" text NOT NULL,
	"type" text NOT NULL,
	"weight" double precision NOT NULL,
	CONSTRAINT "topic_edges_tenant_id_from_id_to_id_type_pk" PRIMARY KEY("tenant_id","from_id","to_id","type")
);
--> statement-breakpoint
ALTER TABLE "topic_edges" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "topics" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"topic_id" text NOT NULL,
	"session_id" text NOT NULL,
	"order" integer NOT NULL,
	"subject" text,
	"label" text NOT NULL,
	"summary" text NOT NULL,
	"messages" jsonb NOT NULL,
	"start_index" integer,
	"end_index" integer,
	"drift_score" double precision NOT NULL,
	"open" boolean DEFAULT false NOT NULL,
	"summarized_count" integer DEFAULT 0 NOT NULL,
	"gist" jsonb,
	"origin_id" text,
	"agent" text,
	"fleet_id" text,
	"color" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "topics_tenant_id_topic_id_pk" PRIMARY KEY("tenant_id","topic_id")
);
--> statement-breakpoint
ALTER TABLE "topics" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "corrections" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"correction_id" text NOT NULL,
	"revision" bigint NOT NULL,
	"fingerprint" text NOT NULL,
	"version" integer NOT NULL,
	"status" text NOT NULL,
	"staleness" text NOT NULL,
	"review_reason" text,
	"domain" text NOT NULL,
	"question" text,
	"wrong_pattern" text NOT NULL,
	"correct_answer" text NOT NULL,
	"inherited_wrong" text[] DEFAULT '{}' NOT NULL,
	"keywords" text[] DEFAULT '{}' NOT NULL,
	"entities" text[] DEFAULT '{}' NOT NULL,
	"aliases" text[] DEFAULT '{}' NOT NULL,
	"explanation" text NOT NULL,
	"source_ref" text NOT NULL,
	"source_hash" text,
	"expires_at" timestamp (3) with time zone,
	"replaced_by" text,
	"confirm_count" integer NOT NULL,
	"false_block_count" integer DEFAULT 0 NOT NULL,
	"subject" text,
	"submitted_by" text NOT NULL,
	"submitted_role" text NOT NULL,
	"submitted_at" timestamp (3) with time zone NOT NULL,
	"validated_by" text,
	"validated_at" timestamp (3) with time zone,
	"last_validated_at" timestamp (3) with time zone,
	"deprecated_at" timestamp (3) with time zone,
	"deprecated_reason" text,
	CONSTRAINT "corrections_tenant_id_correction_id_pk" PRIMARY KEY("tenant_id","correction_id")
);
--> statement-breakpoint
ALTER TABLE "corrections" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "feedback" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"feedback_id" text NOT NULL,
	"domain" text NOT NULL,
	"topic" text NOT NULL,
	"topic_key" text NOT NULL,
	"message" text NOT NULL,
	"role" text NOT NULL,
	"subject" text,
	"submitted_by" text NOT NULL,
	"submitted_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"status" text DEFAULT 'pending' NOT NULL,
	"converted_correction_id" text,
	CONSTRAINT "feedback_tenant_id_feedback_id_pk" PRIMARY KEY("tenant_id","feedback_id")
);
--> statement-breakpoint
ALTER TABLE "feedback" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "embeddings" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"space_id" text NOT NULL,
	"kind" text NOT NULL,
	"item_id" text NOT NULL,
	"scope" text NOT NULL,
	"subject" text,
	"text_hash" text NOT NULL,
	"revision" bigint NOT NULL,
	"vector" halfvec NOT NULL,
	"indexed_size" integer,
	CONSTRAINT "embeddings_tenant_id_space_id_kind_item_id_pk" PRIMARY KEY("tenant_id","space_id","kind","item_id")
);
--> statement-breakpoint
ALTER TABLE "embeddings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vector_spaces" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"space_id" text NOT NULL,
	"owner" text NOT NULL,
	"model" text NOT NULL,
	"base_url" text,
	"timeout_ms" integer NOT NULL,
	"dimensions" integer,
	"serving" boolean DEFAULT false NOT NULL,
	"progress" jsonb DEFAULT '{}'::jsonb NOT NULL,
	CONSTRAINT "vector_spaces_tenant_id_space_id_pk" PRIMARY KEY("tenant_id","space_id")
);
--> statement-breakpoint
ALTER TABLE "vector_spaces" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "erased_subjects" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"digest" text NOT NULL,
	"revision" bigint NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "erased_subjects_tenant_id_digest_pk" PRIMARY KEY("tenant_id","digest")
);
--> statement-breakpoint
ALTER TABLE "erased_subjects" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "erasures" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"erasure_id" text NOT NULL,
	"erased_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"rows" jsonb,
	"kept_correction_ids" text[] DEFAULT '{}' NOT NULL,
	CONSTRAINT "erasures_tenant_id_erasure_id_pk" PRIMARY KEY("tenant_id","erasure_id")
);
--> statement-breakpoint
ALTER TABLE "erasures" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "ingest_pages" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"ingest_id" text NOT NULL,
	"path_key" text NOT NULL,
	"path" text NOT NULL,
	"base_version" integer,
	"content" text NOT NULL,
	CONSTRAINT "ingest_pages_tenant_id_ingest_id_path_key_pk" PRIMARY KEY("tenant_id","ingest_id","path_key")
);
--> statement-breakpoint
ALTER TABLE "ingest_pages" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "ingest_parts" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"ingest_id" text NOT NULL,
	"part" integer NOT NULL,
	"markdown" text NOT NULL,
	CONSTRAINT "ingest_parts_tenant_id_ingest_id_part_pk" PRIMARY KEY("tenant_id","ingest_id","part")
);
--> statement-breakpoint
ALTER TABLE "ingest_parts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "ingests" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"ingest_id" text NOT NULL,
	"vault_id" text NOT NULL,
	"origin" text NOT NULL,
	"status" text DEFAULT 'running' NOT NULL,
	"step" text DEFAULT 'extract' NOT NULL,
	"reason" text,
	"warnings" text[] DEFAULT '{}' NOT NULL,
	"draft_id" text,
	"subject" text,
	"app" text NOT NULL,
	"domains" text[],
	"ref" text NOT NULL,
	"ref_digest" text NOT NULL,
	"url" text,
	"title" text,
	"file_name" text,
	"format" text,
	"charset" text,
	"original" "bytea",
	"hash" text,
	"text_digest" text,
	"emphasis" text,
	"skip_validate" boolean DEFAULT false NOT NULL,
	"skip_tuning" boolean DEFAULT false NOT NULL,
	"no_extract" boolean DEFAULT false NOT NULL,
	"no_draft" boolean DEFAULT false NOT NULL,
	"writer" text,
	"parts" integer DEFAULT 0 NOT NULL,
	"parts_done" integer DEFAULT 0 NOT NULL,
	"plan" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"finished_at" timestamp (3) with time zone,
	CONSTRAINT "ingests_tenant_id_ingest_id_pk" PRIMARY KEY("tenant_id","ingest_id")
);
--> statement-breakpoint
ALTER TABLE "ingests" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "jobs" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"kind" text NOT NULL,
	"target_id" text NOT NULL,
	"job_id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"status" text DEFAULT 'waiting' NOT NULL,
	"due_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"run" integer DEFAULT 0 NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"last_error" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "jobs_tenant_id_kind_target_id_pk" PRIMARY KEY("tenant_id","kind","target_id")
);
--> statement-breakpoint
ALTER TABLE "jobs" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "schedules" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"kind" text NOT NULL,
	"target_id" text NOT NULL,
	"due_at" timestamp (3) with time zone NOT NULL,
	"every_seconds" integer,
	CONSTRAINT "schedules_tenant_id_kind_target_id_pk" PRIMARY KEY("tenant_id","kind","target_id")
);
--> statement-breakpoint
ALTER TABLE "schedules" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "notes" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"agent_id" uuid NOT NULL,
	"note_id" text NOT NULL,
	"text" text NOT NULL,
	"meta" json NOT NULL,
	"subject" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "notes_tenant_id_agent_id_note_id_pk" PRIMARY KEY("tenant_id","agent_id","note_id")
);
--> statement-breakpoint
ALTER TABLE "notes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "correction_outcomes" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"correction_id" text NOT NULL,
	"app" text NOT NULL,
	"domain" text NOT NULL,
	"serves" bigint NOT NULL,
	"blocks" bigint NOT NULL,
	CONSTRAINT "correction_outcomes_pk" PRIMARY KEY("tenant_id","correction_id","app","domain")
);
--> statement-breakpoint
ALTER TABLE "correction_outcomes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "daily_correction_outcomes" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"correction_id" text NOT NULL,
	"day" date NOT NULL,
	"app" text NOT NULL,
	"domain" text NOT NULL,
	"serves" bigint NOT NULL,
	"blocks" bigint NOT NULL,
	CONSTRAINT "daily_correction_outcomes_pk" PRIMARY KEY("tenant_id","correction_id","day","app","domain")
);
--> statement-breakpoint
ALTER TABLE "daily_correction_outcomes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "daily_outcomes" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"day" date NOT NULL,
	"app" text NOT NULL,
	"domain" text NOT NULL,
	"kind" text NOT NULL,
	"outcomes" bigint NOT NULL,
	"requests" bigint NOT NULL,
	CONSTRAINT "daily_outcomes_pk" PRIMARY KEY("tenant_id","day","app","domain","kind")
);
--> statement-breakpoint
ALTER TABLE "daily_outcomes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "outcomes" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"occurred_at" timestamp (3) with time zone NOT NULL,
	"kind" text NOT NULL,
	"request_id" uuid,
	"rank" smallint NOT NULL,
	"app" text NOT NULL,
	"domain" text NOT NULL,
	"correction_id" text,
	"latency_ms" real,
	"subject" text
) PARTITION BY RANGE ("occurred_at");
--> statement-breakpoint
ALTER TABLE "outcomes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "search_entries" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"shelf_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"entry_id" text NOT NULL,
	"text" text NOT NULL,
	"counts" jsonb NOT NULL,
	"length" integer NOT NULL,
	"written_at" timestamp (3) with time zone NOT NULL,
	"turn" bigint DEFAULT 0 NOT NULL,
	CONSTRAINT "search_entries_tenant_id_shelf_id_position_pk" PRIMARY KEY("tenant_id","shelf_id","position")
);
--> statement-breakpoint
ALTER TABLE "search_entries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "search_postings" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"shelf_id" uuid NOT NULL,
	"term" text NOT NULL,
	"density" smallint NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "search_postings_by_term" PRIMARY KEY("tenant_id","shelf_id","term","density","position")
);
--> statement-breakpoint
ALTER TABLE "search_postings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "search_shelves" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"shelf_id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"collection_id" text NOT NULL,
	"kind" text NOT NULL,
	"subject" text,
	"entries" integer NOT NULL,
	"length" bigint NOT NULL,
	"last_position" integer NOT NULL,
	CONSTRAINT "search_shelves_tenant_id_shelf_id_pk" PRIMARY KEY("tenant_id","shelf_id"),
	CONSTRAINT "search_shelves_by_collection" UNIQUE NULLS NOT DISTINCT("tenant_id","collection_id","kind","subject")
);
--> statement-breakpoint
ALTER TABLE "search_shelves" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "search_terms" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"shelf_id" uuid NOT NULL,
	"term" text NOT NULL,
	"entries" integer NOT NULL,
	CONSTRAINT "search_terms_tenant_id_shelf_id_term_pk" PRIMARY KEY("tenant_id","shelf_id","term")
);
--> statement-breakpoint
ALTER TABLE "search_terms" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "model_usage" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"day" date NOT NULL,
	"owner" text NOT NULL,
	"model" text NOT NULL,
	"purpose" text NOT NULL,
	"calls" bigint NOT NULL,
	"input_tokens" bigint NOT NULL,
	"output_tokens" bigint NOT NULL,
	CONSTRAINT "model_usage_pk" PRIMARY KEY("tenant_id","day","owner","model","purpose")
);
--> statement-breakpoint
ALTER TABLE "model_usage" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "secrets" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"name" text NOT NULL,
	"sealed" text NOT NULL,
	CONSTRAINT "secrets_tenant_id_name_pk" PRIMARY KEY("tenant_id","name")
);
--> statement-breakpoint
ALTER TABLE "secrets" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "source_versions" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"source_id" text NOT NULL,
	"hash" text NOT NULL,
	"turn" bigint NOT NULL,
	"content" text,
	"is_html" boolean NOT NULL,
	CONSTRAINT "source_versions_tenant_id_source_id_hash_pk" PRIMARY KEY("tenant_id","source_id","hash")
);
--> statement-breakpoint
ALTER TABLE "source_versions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "sources" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"source_id" text NOT NULL,
	"ref" text NOT NULL,
	"ref_digest" text NOT NULL,
	"domains" text[],
	"subject" text,
	"hash" text,
	"hash_is_of_main_text" boolean DEFAULT false NOT NULL,
	"url" text,
	"main_text" boolean DEFAULT false NOT NULL,
	"interval_seconds" integer,
	"has_headers" boolean DEFAULT false NOT NULL,
	"etag" text,
	"last_modified" text,
	"turns_started" bigint DEFAULT 0 NOT NULL,
	"turn_finished" bigint DEFAULT 0 NOT NULL,
	"error" text,
	"failing_since" timestamp (3) with time zone,
	"last_success_at" timestamp (3) with time zone,
	"changed_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "sources_tenant_id_source_id_pk" PRIMARY KEY("tenant_id","source_id"),
	CONSTRAINT "sources_by_ref" UNIQUE("tenant_id","ref_digest")
);
--> statement-breakpoint
ALTER TABLE "sources" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "api_keys" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"key_id" text NOT NULL,
	"key_hash" text NOT NULL,
	"app" text NOT NULL,
	"role" text NOT NULL,
	"domains" text[],
	"rate_limit_per_minute" integer,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"expires_at" timestamp (3) with time zone,
	"revoked_at" timestamp (3) with time zone,
	CONSTRAINT "api_keys_tenant_id_key_id_pk" PRIMARY KEY("tenant_id","key_id"),
	CONSTRAINT "api_keys_by_hash" UNIQUE("key_hash")
);
--> statement-breakpoint
ALTER TABLE "api_keys" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "idempotent_requests" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"digest" text NOT NULL,
	"input_digest" text NOT NULL,
	"holder" uuid NOT NULL,
	"held_until" timestamp (3) with time zone NOT NULL,
	"has_written" boolean NOT NULL,
	"sealed_reply" text,
	"subject" text,
	"expires_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "idempotent_requests_tenant_id_digest_pk" PRIMARY KEY("tenant_id","digest")
);
--> statement-breakpoint
ALTER TABLE "idempotent_requests" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "rate_windows" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"bucket" text NOT NULL,
	"ends_at" timestamp (3) with time zone NOT NULL,
	"leased" bigint NOT NULL,
	CONSTRAINT "rate_windows_tenant_id_bucket_pk" PRIMARY KEY("tenant_id","bucket")
);
--> statement-breakpoint
ALTER TABLE "rate_windows" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "tenants" (
	"tenant_id" uuid PRIMARY KEY DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"name" text NOT NULL,
	"suspended" boolean DEFAULT false NOT NULL,
	"rate_limit_per_minute" integer,
	"max_corrections" integer,
	"max_model_tokens_per_day" bigint,
	"settings" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"revision" bigint DEFAULT 0 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "tenants" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "false_blocks" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"correction_id" text NOT NULL,
	"checked_at" timestamp (3) with time zone NOT NULL,
	"request_id" uuid NOT NULL,
	"reported_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"app" text NOT NULL,
	"domain" text NOT NULL,
	"reason" text NOT NULL,
	"subject" text,
	CONSTRAINT "false_blocks_pk" PRIMARY KEY("tenant_id","correction_id","checked_at","request_id")
);
--> statement-breakpoint
ALTER TABLE "false_blocks" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "traffic_texts" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"occurred_at" timestamp (3) with time zone NOT NULL,
	"text_id" bigint GENERATED ALWAYS AS IDENTITY (sequence name "traffic_texts_text_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"stored_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"request_id" uuid,
	"kind" text NOT NULL,
	"app" text NOT NULL,
	"domain" text NOT NULL,
	"key_domains" text[],
	"query" text,
	"answer" text,
	"subject" text,
	"resolved" boolean DEFAULT false NOT NULL,
	"converted_correction_id" text,
	CONSTRAINT "traffic_texts_tenant_id_occurred_at_text_id_pk" PRIMARY KEY("tenant_id","occurred_at","text_id")
);
--> statement-breakpoint
ALTER TABLE "traffic_texts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "transfer_pieces" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"transfer_id" text NOT NULL,
	"part" integer NOT NULL,
	"piece" integer NOT NULL,
	"bytes" "bytea" NOT NULL,
	CONSTRAINT "transfer_pieces_pk" PRIMARY KEY("tenant_id","transfer_id","part","piece")
);
--> statement-breakpoint
ALTER TABLE "transfer_pieces" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "transfers" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"transfer_id" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"rows" jsonb,
	"warnings" text[] DEFAULT '{}' NOT NULL,
	CONSTRAINT "transfers_tenant_id_transfer_id_pk" PRIMARY KEY("tenant_id","transfer_id")
);
--> statement-breakpoint
ALTER TABLE "transfers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "webhook_deliveries" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"delivery_id" text NOT NULL,
	"webhook_id" text NOT NULL,
	"type" text NOT NULL,
	"data" jsonb NOT NULL,
	"status" text DEFAULT 'pending' NOT NULL,
	"attempts" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"failures" integer DEFAULT 0 NOT NULL,
	"next_attempt_at" timestamp (3) with time zone DEFAULT now(),
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "webhook_deliveries_tenant_id_delivery_id_pk" PRIMARY KEY("tenant_id","delivery_id")
);
--> statement-breakpoint
ALTER TABLE "webhook_deliveries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "webhooks" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"webhook_id" text NOT NULL,
	"url" text NOT NULL,
	"events" text[],
	"domains" text[],
	"reminded_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "webhooks_tenant_id_webhook_id_pk" PRIMARY KEY("tenant_id","webhook_id")
);
--> statement-breakpoint
ALTER TABLE "webhooks" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "attachments" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"vault_id" text NOT NULL,
	"path" text NOT NULL,
	"path_key" text NOT NULL,
	"content" "bytea" NOT NULL,
	"bytes" integer NOT NULL,
	"subject" text,
	CONSTRAINT "attachments_tenant_id_vault_id_path_key_pk" PRIMARY KEY("tenant_id","vault_id","path_key")
);
--> statement-breakpoint
ALTER TABLE "attachments" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "draft_changes" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"draft_id" text NOT NULL,
	"path_key" text NOT NULL,
	"path" text NOT NULL,
	"base_version" integer,
	"content" text,
	CONSTRAINT "draft_changes_tenant_id_draft_id_path_key_pk" PRIMARY KEY("tenant_id","draft_id","path_key")
);
--> statement-breakpoint
ALTER TABLE "draft_changes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "drafts" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"draft_id" text NOT NULL,
	"vault_id" text NOT NULL,
	"status" text DEFAULT 'pending' NOT NULL,
	"origin" text NOT NULL,
	"title" text NOT NULL,
	"warnings" text[] DEFAULT '{}' NOT NULL,
	"subject" text,
	"app" text NOT NULL,
	"reason" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"decided_at" timestamp (3) with time zone,
	CONSTRAINT "drafts_tenant_id_draft_id_pk" PRIMARY KEY("tenant_id","draft_id")
);
--> statement-breakpoint
ALTER TABLE "drafts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "page_citations" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"page_id" text NOT NULL,
	"ref_digest" text NOT NULL,
	"hash" text NOT NULL,
	CONSTRAINT "page_citations_tenant_id_page_id_ref_digest_pk" PRIMARY KEY("tenant_id","page_id","ref_digest")
);
--> statement-breakpoint
ALTER TABLE "page_citations" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "page_versions" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"vault_id" text NOT NULL,
	"path_key" text NOT NULL,
	"version" integer NOT NULL,
	"content" text,
	"subject" text,
	"app" text NOT NULL,
	"draft_id" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "page_versions_tenant_id_vault_id_path_key_version_pk" PRIMARY KEY("tenant_id","vault_id","path_key","version")
);
--> statement-breakpoint
ALTER TABLE "page_versions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "pages" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"page_id" text NOT NULL,
	"vault_id" text NOT NULL,
	"path" text NOT NULL,
	"path_key" text NOT NULL,
	"version" integer NOT NULL,
	"content" text NOT NULL,
	"subject" text,
	"updated_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"bytes" integer NOT NULL,
	"title" text NOT NULL,
	"type" text,
	"description" text,
	"aliases" text[] DEFAULT '{}' NOT NULL,
	"links" jsonb NOT NULL,
	"passage_count" integer NOT NULL,
	CONSTRAINT "pages_tenant_id_page_id_pk" PRIMARY KEY("tenant_id","page_id")
);
--> statement-breakpoint
ALTER TABLE "pages" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vaults" (
	"tenant_id" uuid DEFAULT nullif(current_setting('errata.tenant_id', true), '')::uuid NOT NULL,
	"vault_id" text NOT NULL,
	"name" text NOT NULL,
	"pack" text NOT NULL,
	"domains" text[],
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "vaults_tenant_id_vault_id_pk" PRIMARY KEY("tenant_id","vault_id")
);
--> statement-breakpoint
ALTER TABLE "vaults" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "agents" ADD CONSTRAINT "agents_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "analytics_logins" ADD CONSTRAINT "analytics_logins_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "actors" ADD CONSTRAINT "actors_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_events" ADD CONSTRAINT "audit_events_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "block_versions" ADD CONSTRAINT "block_versions_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "block_versions" ADD CONSTRAINT "block_versions_block" FOREIGN KEY ("tenant_id","block_id") REFERENCES "public"."blocks"("tenant_id","block_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "blocks" ADD CONSTRAINT "blocks_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "blocks" ADD CONSTRAINT "blocks_agent" FOREIGN KEY ("tenant_id","agent_id") REFERENCES "public"."agents"("tenant_id","agent_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "fleets" ADD CONSTRAINT "fleets_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "message_gists" ADD CONSTRAINT "message_gists_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "message_gists" ADD CONSTRAINT "message_gists_session" FOREIGN KEY ("tenant_id","session_id") REFERENCES "public"."sessions"("tenant_id","session_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "messages" ADD CONSTRAINT "messages_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "messages" ADD CONSTRAINT "messages_session" FOREIGN KEY ("tenant_id","session_id") REFERENCES "public"."sessions"("tenant_id","session_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_fleet" FOREIGN KEY ("tenant_id","fleet_id") REFERENCES "public"."fleets"("tenant_id","fleet_id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "topic_edges" ADD CONSTRAINT "topic_edges_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "topic_edges" ADD CONSTRAINT "topic_edges_from" FOREIGN KEY ("tenant_id","from_id") REFERENCES "public"."topics"("tenant_id","topic_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "topic_edges" ADD CONSTRAINT "topic_edges_to" FOREIGN KEY ("tenant_id","to_id") REFERENCES "public"."topics"("tenant_id","topic_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "topics" ADD CONSTRAINT "topics_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "topics" ADD CONSTRAINT "topics_session" FOREIGN KEY ("tenant_id","session_id") REFERENCES "public"."sessions"("tenant_id","session_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "corrections" ADD CONSTRAINT "corrections_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "feedback" ADD CONSTRAINT "feedback_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "embeddings" ADD CONSTRAINT "embeddings_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vector_spaces" ADD CONSTRAINT "vector_spaces_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "erased_subjects" ADD CONSTRAINT "erased_subjects_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "erasures" ADD CONSTRAINT "erasures_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ingest_pages" ADD CONSTRAINT "ingest_pages_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ingest_pages" ADD CONSTRAINT "ingest_pages_ingest" FOREIGN KEY ("tenant_id","ingest_id") REFERENCES "public"."ingests"("tenant_id","ingest_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ingest_parts" ADD CONSTRAINT "ingest_parts_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ingest_parts" ADD CONSTRAINT "ingest_parts_ingest" FOREIGN KEY ("tenant_id","ingest_id") REFERENCES "public"."ingests"("tenant_id","ingest_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ingests" ADD CONSTRAINT "ingests_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ingests" ADD CONSTRAINT "ingests_vault" FOREIGN KEY ("tenant_id","vault_id") REFERENCES "public"."vaults"("tenant_id","vault_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "jobs" ADD CONSTRAINT "jobs_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedules" ADD CONSTRAINT "schedules_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notes" ADD CONSTRAINT "notes_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notes" ADD CONSTRAINT "notes_agent" FOREIGN KEY ("tenant_id","agent_id") REFERENCES "public"."agents"("tenant_id","agent_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "correction_outcomes" ADD CONSTRAINT "correction_outcomes_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "daily_correction_outcomes" ADD CONSTRAINT "daily_correction_outcomes_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "daily_outcomes" ADD CONSTRAINT "daily_outcomes_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "search_entries" ADD CONSTRAINT "search_entries_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "search_postings" ADD CONSTRAINT "search_postings_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "search_shelves" ADD CONSTRAINT "search_shelves_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "search_terms" ADD CONSTRAINT "search_terms_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "model_usage" ADD CONSTRAINT "model_usage_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "secrets" ADD CONSTRAINT "secrets_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "source_versions" ADD CONSTRAINT "source_versions_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "source_versions" ADD CONSTRAINT "source_versions_source" FOREIGN KEY ("tenant_id","source_id") REFERENCES "public"."sources"("tenant_id","source_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sources" ADD CONSTRAINT "sources_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "idempotent_requests" ADD CONSTRAINT "idempotent_requests_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rate_windows" ADD CONSTRAINT "rate_windows_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "false_blocks" ADD CONSTRAINT "false_blocks_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "traffic_texts" ADD CONSTRAINT "traffic_texts_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transfer_pieces" ADD CONSTRAINT "transfer_pieces_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transfer_pieces" ADD CONSTRAINT "transfer_pieces_transfer" FOREIGN KEY ("tenant_id","transfer_id") REFERENCES "public"."transfers"("tenant_id","transfer_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transfers" ADD CONSTRAINT "transfers_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_webhook" FOREIGN KEY ("tenant_id","webhook_id") REFERENCES "public"."webhooks"("tenant_id","webhook_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "webhooks" ADD CONSTRAINT "webhooks_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_vault" FOREIGN KEY ("tenant_id","vault_id") REFERENCES "public"."vaults"("tenant_id","vault_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "draft_changes" ADD CONSTRAINT "draft_changes_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "draft_changes" ADD CONSTRAINT "draft_changes_draft" FOREIGN KEY ("tenant_id","draft_id") REFERENCES "public"."drafts"("tenant_id","draft_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "drafts" ADD CONSTRAINT "drafts_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "drafts" ADD CONSTRAINT "drafts_vault" FOREIGN KEY ("tenant_id","vault_id") REFERENCES "public"."vaults"("tenant_id","vault_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "page_citations" ADD CONSTRAINT "page_citations_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "page_citations" ADD CONSTRAINT "page_citations_page" FOREIGN KEY ("tenant_id","page_id") REFERENCES "public"."pages"("tenant_id","page_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "page_versions" ADD CONSTRAINT "page_versions_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "page_versions" ADD CONSTRAINT "page_versions_vault" FOREIGN KEY ("tenant_id","vault_id") REFERENCES "public"."vaults"("tenant_id","vault_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pages" ADD CONSTRAINT "pages_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pages" ADD CONSTRAINT "pages_vault" FOREIGN KEY ("tenant_id","vault_id") REFERENCES "public"."vaults"("tenant_id","vault_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vaults" ADD CONSTRAINT "vaults_tenant_id_tenants_tenant_id_fk" FOREIGN KEY ("tenant_id") REFERENCES "public"."tenants"("tenant_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "agents_by_age" ON "agents" USING btree ("tenant_id","created_at");--> statement-breakpoint
CREATE INDEX "audit_events_by_target" ON "audit_events" USING btree ("tenant_id","target_id","event_id");--> statement-breakpoint
CREATE INDEX "audit_events_by_actor" ON "audit_events" USING btree ("tenant_id","actor_id");--> statement-breakpoint
CREATE INDEX "audit_events_by_time" ON "audit_events" USING btree ("tenant_id","occurred_at");--> statement-breakpoint
CREATE INDEX "blocks_by_subject" ON "blocks" USING btree ("tenant_id","subject") WHERE subject is not null;--> statement-breakpoint
CREATE INDEX "messages_by_subject" ON "messages" USING btree ("tenant_id","subject","session_id") WHERE subject is not null;--> statement-breakpoint
CREATE INDEX "messages_instructing" ON "messages" USING btree ("tenant_id","session_id","index") WHERE role = 'system';--> statement-breakpoint
CREATE INDEX "sessions_by_time" ON "sessions" USING btree ("tenant_id","created_at");--> statement-breakpoint
CREATE INDEX "sessions_by_agent" ON "sessions" USING btree ("tenant_id","agent","created_at");--> statement-breakpoint
CREATE INDEX "sessions_by_subject" ON "sessions" USING btree ("tenant_id","subject") WHERE subject is not null;--> statement-breakpoint
CREATE INDEX "sessions_by_fleet" ON "sessions" USING btree ("tenant_id","fleet_id") WHERE fleet_id is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "sessions_standing" ON "sessions" USING btree ("tenant_id","agent",coalesce(subject, ''),coalesce(domains, '{}')) WHERE standing;--> statement-breakpoint
CREATE INDEX "topic_edges_by_end" ON "topic_edges" USING btree ("tenant_id","to_id");--> statement-breakpoint
CREATE UNIQUE INDEX "topics_in_order" ON "topics" USING btree ("tenant_id","session_id","order");--> statement-breakpoint
CREATE UNIQUE INDEX "topics_by_origin" ON "topics" USING btree ("tenant_id","session_id","origin_id") WHERE origin_id is not null;--> statement-breakpoint
CREATE INDEX "topics_open" ON "topics" USING btree ("tenant_id","session_id") WHERE open;--> statement-breakpoint
CREATE INDEX "topics_by_subject" ON "topics" USING btree ("tenant_id","subject") WHERE subject is not null;--> statement-breakpoint
CREATE INDEX "corrections_by_revision" ON "corrections" USING btree ("tenant_id","revision","correction_id");--> statement-breakpoint
CREATE INDEX "corrections_by_fingerprint" ON "corrections" USING btree ("tenant_id","fingerprint");--> statement-breakpoint
CREATE INDEX "corrections_by_age" ON "corrections" USING btree ("tenant_id","submitted_at","correction_id");--> statement-breakpoint
CREATE INDEX "corrections_by_status" ON "corrections" USING btree ("tenant_id","status","submitted_at");--> statement-breakpoint
CREATE INDEX "corrections_by_source" ON "corrections" USING btree ("tenant_id",md5(source_ref));--> statement-breakpoint
CREATE INDEX "corrections_by_subject" ON "corrections" USING btree ("tenant_id","subject") WHERE subject is not null;--> statement-breakpoint
CREATE INDEX "corrections_by_expiry" ON "corrections" USING btree ("tenant_id","expires_at") WHERE expires_at is not null and status = 'active';--> statement-breakpoint
CREATE INDEX "feedback_by_status" ON "feedback" USING btree ("tenant_id","status","submitted_at");--> statement-breakpoint
CREATE INDEX "feedback_by_subject" ON "feedback" USING btree ("tenant_id","subject") WHERE subject is not null;--> statement-breakpoint
CREATE INDEX "embeddings_by_revision" ON "embeddings" USING btree ("tenant_id","space_id","kind","revision","item_id") WHERE revision > 0;--> statement-breakpoint
CREATE INDEX "embeddings_by_scope" ON "embeddings" USING btree ("tenant_id","space_id","kind","scope") WHERE scope <> '';--> statement-breakpoint
CREATE INDEX "embeddings_by_subject" ON "embeddings" USING btree ("tenant_id","subject") WHERE subject is not null;--> statement-breakpoint
CREATE INDEX "embeddings_unindexed" ON "embeddings" USING btree ("tenant_id","space_id","kind","scope") WHERE indexed_size is null;--> statement-breakpoint
CREATE INDEX "embeddings_near_384" ON "embeddings" USING hnsw ((vector::halfvec(384)) halfvec_ip_ops) WHERE indexed_size = 384;--> statement-breakpoint
CREATE INDEX "embeddings_near_768" ON "embeddings" USING hnsw ((vector::halfvec(768)) halfvec_ip_ops) WHERE indexed_size = 768;--> statement-breakpoint
CREATE INDEX "embeddings_near_1024" ON "embeddings" USING hnsw ((vector::halfvec(1024)) halfvec_ip_ops) WHERE indexed_size = 1024;--> statement-breakpoint
CREATE INDEX "embeddings_near_1536" ON "embeddings" USING hnsw ((vector::halfvec(1536)) halfvec_ip_ops) WHERE indexed_size = 1536;--> statement-breakpoint
CREATE INDEX "embeddings_near_3072" ON "embeddings" USING hnsw ((vector::halfvec(3072)) halfvec_ip_ops) WHERE indexed_size = 3072;--> statement-breakpoint
CREATE INDEX "embeddings_near_4000" ON "embeddings" USING hnsw ((vector::halfvec(4000)) halfvec_ip_ops) WHERE indexed_size = 4000;--> statement-breakpoint
CREATE UNIQUE INDEX "one_serving_space" ON "vector_spaces" USING btree ("tenant_id") WHERE serving;--> statement-breakpoint
CREATE INDEX "erasures_by_age" ON "erasures" USING btree ("tenant_id","erased_at");--> statement-breakpoint
CREATE INDEX "erasures_under_way" ON "erasures" USING btree ("tenant_id") WHERE rows is null;--> statement-breakpoint
CREATE INDEX "ingests_by_vault" ON "ingests" USING btree ("tenant_id","vault_id","created_at");--> statement-breakpoint
CREATE INDEX "ingests_by_source" ON "ingests" USING btree ("tenant_id","ref_digest","created_at");--> statement-breakpoint
CREATE INDEX "ingests_by_subject" ON "ingests" USING btree ("tenant_id","subject");--> statement-breakpoint
CREATE INDEX "jobs_by_lane" ON "jobs" USING btree ("tenant_id","kind","status","due_at");--> statement-breakpoint
CREATE INDEX "jobs_by_id" ON "jobs" USING btree ("tenant_id","job_id");--> statement-breakpoint
CREATE INDEX "schedules_by_time" ON "schedules" USING btree ("due_at");--> statement-breakpoint
CREATE INDEX "notes_by_age" ON "notes" USING btree ("tenant_id","agent_id","created_at","note_id") WHERE text <> '';--> statement-breakpoint
CREATE INDEX "notes_by_subject" ON "notes" USING btree ("tenant_id","subject") WHERE subject is not null;--> statement-breakpoint
CREATE INDEX "daily_correction_outcomes_by_day" ON "daily_correction_outcomes" USING btree ("tenant_id","day");--> statement-breakpoint
CREATE INDEX "outcomes_by_time" ON "outcomes" USING btree ("tenant_id","occurred_at");--> statement-breakpoint
CREATE INDEX "outcomes_by_subject" ON "outcomes" USING btree ("tenant_id","subject") WHERE subject is not null;--> statement-breakpoint
CREATE INDEX "search_entries_by_id" ON "search_entries" USING btree ("tenant_id","entry_id") WHERE entry_id <> '';--> statement-breakpoint
CREATE INDEX "search_entries_by_turn" ON "search_entries" USING btree ("tenant_id","turn") WHERE turn >= 0;--> statement-breakpoint
CREATE INDEX "search_shelves_by_subject" ON "search_shelves" USING btree ("tenant_id","subject") WHERE subject is not null;--> statement-breakpoint
CREATE INDEX "sources_by_age" ON "sources" USING btree ("tenant_id","created_at");--> statement-breakpoint
CREATE INDEX "idempotent_requests_by_expiry" ON "idempotent_requests" USING btree ("tenant_id","expires_at");--> statement-breakpoint
CREATE INDEX "traffic_texts_by_domain" ON "traffic_texts" USING btree ("tenant_id","domain","occurred_at","text_id");--> statement-breakpoint
CREATE INDEX "traffic_texts_missed" ON "traffic_texts" USING btree ("tenant_id","occurred_at") WHERE kind = 'miss';--> statement-breakpoint
CREATE INDEX "traffic_texts_by_subject" ON "traffic_texts" USING btree ("tenant_id","subject") WHERE subject is not null;--> statement-breakpoint
CREATE INDEX "webhook_deliveries_by_webhook" ON "webhook_deliveries" USING btree ("tenant_id","webhook_id","created_at");--> statement-breakpoint
CREATE UNIQUE INDEX "attachments_by_path" ON "attachments" USING btree ("tenant_id","vault_id","path_key" text_pattern_ops);--> statement-breakpoint
CREATE INDEX "drafts_by_vault" ON "drafts" USING btree ("tenant_id","vault_id","created_at");--> statement-breakpoint
CREATE INDEX "drafts_by_subject" ON "drafts" USING btree ("tenant_id","subject");--> statement-breakpoint
CREATE INDEX "page_citations_by_source" ON "page_citations" USING btree ("tenant_id","ref_digest");--> statement-breakpoint
CREATE INDEX "page_versions_by_subject" ON "page_versions" USING btree ("tenant_id","subject");--> statement-breakpoint
CREATE UNIQUE INDEX "pages_by_path" ON "pages" USING btree ("tenant_id","vault_id","path_key" text_pattern_ops);--> statement-breakpoint
CREATE INDEX "pages_by_subject" ON "pages" USING btree ("tenant_id","subject");--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "agents" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "analytics_logins" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "actors" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "audit_events" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "block_versions" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "blocks" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "fleets" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "message_gists" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "messages" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "sessions" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "topic_edges" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "topics" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "corrections" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "feedback" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "embeddings" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "vector_spaces" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "erased_subjects" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "erasures" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "ingest_pages" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "ingest_parts" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "ingests" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "jobs" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "relay" ON "jobs" AS PERMISSIVE FOR ALL TO "errata_system" USING (true);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "schedules" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "relay" ON "schedules" AS PERMISSIVE FOR ALL TO "errata_system" USING (true);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "notes" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "correction_outcomes" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "daily_correction_outcomes" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "daily_outcomes" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "outcomes" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "search_entries" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "search_postings" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "search_shelves" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "search_terms" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "model_usage" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "secrets" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "source_versions" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "sources" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "api_keys" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "key_lookup" ON "api_keys" AS PERMISSIVE FOR SELECT TO "errata_system" USING (true);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "idempotent_requests" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "rate_windows" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "tenants" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "operator" ON "tenants" AS PERMISSIVE FOR ALL TO "errata_system" USING (true);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "false_blocks" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "traffic_texts" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "transfer_pieces" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "transfers" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "webhook_deliveries" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "webhooks" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "attachments" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "draft_changes" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "drafts" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "page_citations" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "page_versions" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "pages" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);--> statement-breakpoint
CREATE POLICY "tenant_isolation" ON "vaults" AS PERMISSIVE FOR ALL TO "errata_tenant" USING (tenant_id = nullif(current_setting('errata.tenant_id', true), '')::uuid);