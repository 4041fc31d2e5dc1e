ALTER TABLE fleets FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE sessions FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE messages FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE message_gists FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE topics FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE topic_edges FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON fleets, sessions, messages, message_gists, topics, topic_edges TO errata_tenant;
