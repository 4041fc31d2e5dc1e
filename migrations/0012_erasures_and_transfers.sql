ALTER TABLE erasures FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE erased_subjects FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE transfers FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
ALTER TABLE transfer_pieces FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE (rows, kept_correction_ids) ON erasures TO errata_tenant;
--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON erased_subjects, transfers, transfer_pieces TO errata_tenant;
--> statement-breakpoint
GRANT DELETE ON corrections TO errata_tenant;
--> statement-breakpoint
-- Who did what and when cannot be rewritten. The trigger lets the rest change only during an erasure.
GRANT UPDATE (reason, before, after), DELETE ON audit_events TO errata_tenant;
