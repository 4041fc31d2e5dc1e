import { z } from "zod";
import * as views from "../../../drizzle/schema/analytics.ts";
import { OUTCOME_KINDS } from "../../../drizzle/schema/outcomes.ts";
import { byApp, byDays, byDomain, filtered, readRows, rowsOf } from "../../core/analytics/figures.ts";
import * as logins from "../../core/analytics/logins.ts";
import { dayOfCorrection, dayTotals, trendOfTenant, trendRequest } from "../../core/analytics/trend.ts";
import { withinReach } from "../../core/domain-scope.ts";
import { requireEveryDomain } from "../../core/domains.ts";
import { numberedPageRequest } from "../../core/paging.ts";
import { correctionId } from "../../memory/corrections/fields.ts";
import { givenId, optional, requiredText } from "../../platform/text.ts";
import { operation, operatorOperation } from "../operation.ts";

const time = z.iso.datetime();
const origin = { app: z.string(), domain: z.string().nullable().describe("Null: requests that named none.") };
const byCorrection = { correctionId: optional(correctionId) };

const correctionUse = z.object({
  correctionId: z.string(),
  domain: z.string(),
  wrongPattern: z.string(),
  correctAnswer: z.string(),
  submittedAt: time,
  lastUsedOn: z.iso.date().nullable(),
});

export const getTrend = operation({
  summary: "Get a row of totals for each recent day, for a chart",
  method: "get",
  path: "/analytics/trend",
  role: "agent",
  input: trendRequest,
  output: z.object({ days: z.array(dayTotals) }),
  handle: async (ctx, request) => ({ days: await trendOfTenant(ctx, request) }),
});

export const listOutcomes = operation({
  summary: "List each serve, miss, block and pass",
  method: "get",
  path: "/analytics/outcomes",
  role: "agent",
  input: z.object({ ...byDays, ...byDomain, ...byApp, ...byCorrection, ...numberedPageRequest.shape }),
  output: rowsOf(
    z.object({
      occurredAt: time,
      kind: z.enum(OUTCOME_KINDS),
      requestId: z.string().nullable(),
      rank: z.int().describe("A request has a row per correction. Counting rank 0 counts requests."),
      ...origin,
      correctionId: z.string().nullable(),
      latencyMs: z.number().nullable(),
    }),
  ),
  handle(ctx, request) {
    const view = views.outcomesView;
    const wanted = filtered(ctx, view, request, view.occurredAt);
    const order = [view.occurredAt, view.requestId, view.kind, view.rank, view.correctionId];
    return readRows(ctx, request, view, wanted, order);
  },
});

export const listDailyTotals = operation({
  summary: "List totals by day, app and domain",
  method: "get",
  path: "/analytics/daily-totals",
  role: "agent",
  input: z.object({ ...byDays, ...byDomain, ...byApp, ...numberedPageRequest.shape }),
  output: rowsOf(dayTotals.extend(origin)),
  handle(ctx, request) {
    const view = views.dailyTotalsView;
    const wanted = filtered(ctx, view, request, view.day);
    return readRows(ctx, request, view, wanted, [view.day, view.app, view.domain]);
  },
});

export const listDailyCorrections = operation({
  summary: "List each correction's serves and blocks by day and app",
  method: "get",
  path: "/analytics/daily-corrections",
  role: "agent",
  input: z.object({ ...byDays, ...byDomain, ...byApp, ...byCorrection, ...numberedPageRequest.shape }),
  output: rowsOf(dayOfCorrection.extend({ correctionId: z.string(), ...origin })),
  handle(ctx, request) {
    const view = views.dailyCorrectionsView;
    const wanted = filtered(ctx, view, request, view.day);
    const order = [view.day, view.correctionId, view.app, view.domain];
    return readRows(ctx, request, view, wanted, order);
  },
});

export const listCorrectionUse = operation({
  summary: "List corrections with their total serves, blocks and false blocks",
  method: "get",
  path: "/analytics/corrections",
  role: "agent",
  input: z.object({ ...byDomain, ...byCorrection, ...numberedPageRequest.shape }),
  output: rowsOf(
    correctionUse.extend({
      status: z.string(),
      staleness: z.string(),
      question: z.string().nullable(),
      sourceRef: z.string(),
      expiresAt: time.nullable(),
      serves: z.int(),
      blocks: z.int(),
      falseBlocks: z.int(),
    }),
  ),
  handle(ctx, request) {
    const view = views.correctionsView;
    return readRows(ctx, request, view, filtered(ctx, view, request), [view.submittedAt, view.correctionId]);
  },
});

export const listUnusedCorrections = operation({
  summary: "List corrections in service that have not been served or blocked anything in the last 30 days",
  method: "get",
  path: "/analytics/unused-corrections",
  role: "agent",
  input: z.object({ ...byDomain, ...numberedPageRequest.shape }),
  output: rowsOf(correctionUse),
  handle(ctx, request) {
    const view = views.unusedCorrectionsView;
    return readRows(ctx, request, view, filtered(ctx, view, request), [view.submittedAt, view.correctionId]);
  },
});

export const listMisses = operation({
  summary: "List the stored queries that found nothing",
  method: "get",
  path: "/analytics/misses",
  role: "agent",
  input: z.object({ ...byDays, ...byDomain, ...byApp, ...numberedPageRequest.shape }),
  output: rowsOf(z.object({ occurredAt: time, requestId: z.string().nullable(), ...origin, query: z.string() })),
  handle(ctx, request) {
    const view = views.missesView;
    return readRows(ctx, request, view, filtered(ctx, view, request, view.occurredAt), [
      view.occurredAt,
      view.requestId,
      view.query,
    ]);
  },
});

export const listApprovals = operation({
  summary: "List how long each approved suggestion waited",
  method: "get",
  path: "/analytics/approvals",
  role: "agent",
  input: z.object({ ...byDays, ...byDomain, ...numberedPageRequest.shape }),
  output: rowsOf(
    z.object({
      correctionId: z.string(),
      domain: z.string(),
      submittedAt: time,
      approvedAt: time,
      secondsToApproval: z.int(),
    }),
  ),
  handle(ctx, request) {
    const view = views.approvalsView;
    return readRows(ctx, request, view, filtered(ctx, view, request, view.approvedAt), [
      view.approvedAt,
      view.correctionId,
    ]);
  },
});

export const listSourceHealth = operation({
  summary: "List sources with their state, and the corrections that rest on them",
  method: "get",
  path: "/analytics/source-health",
  role: "agent",
  input: numberedPageRequest,
  output: rowsOf(
    z.object({
      sourceId: z.string(),
      ref: z.string(),
      domains: z.array(z.string()).nullable().describe("Null: every domain."),
      state: z.enum(views.sourceHealthView.state.enumValues),
      error: z.string().nullable(),
      failingSince: time.nullable(),
      lastSuccessAt: time.nullable(),
      changedAt: time.nullable(),
      activeCorrections: z.int(),
      heldCorrections: z.int(),
    }),
  ),
  handle(ctx, page) {
    const view = views.sourceHealthView;
    return readRows(ctx, page, view, withinReach(view.domains, ctx.caller), [view.ref]);
  },
});

export const listModelTokens = operation({
  summary: "List model calls and tokens by day, model and purpose",
  method: "get",
  path: "/analytics/model-tokens",
  role: "agent",
  input: z.object({ ...byDays, ...numberedPageRequest.shape }),
  output: rowsOf(
    z.object({
      day: z.iso.date(),
      owner: z.enum(views.modelTokensView.owner.enumValues).describe("Whose model, and so whose bill, it is."),
      model: z.string(),
      purpose: z.string(),
      calls: z.int(),
      inputTokens: z.int(),
      outputTokens: z.int(),
    }),
  ),
  async handle(ctx, request) {
    requireEveryDomain(ctx.caller, "read model tokens, which belong to no domain");
    const view = views.modelTokensView;
    return readRows(ctx, request, view, filtered(ctx, {}, request, view.day), [
      view.day,
      view.owner,
      view.model,
      view.purpose,
    ]);
  },
});

const byTenant = z.object({ id: givenId });

export const grantAnalyticsLogin = operatorOperation({
  summary: "Make a read-only Postgres login for a tenant's analytics views",
  description: "It is the operator's to give, since a login is a role of the whole Postgres cluster.",
  method: "post",
  path: "/tenants/:id/analytics-logins",
  input: byTenant,
  output: logins.grantedLogin,
  status: 201,
  creates: true,
  handle: (database, { id }) => logins.grantLogin(database, id),
});

export const listAnalyticsLogins = operatorOperation({
  summary: "List a tenant's analytics logins",
  method: "get",
  path: "/tenants/:id/analytics-logins",
  input: byTenant,
  output: z.object({ logins: z.array(logins.loginRecord) }),
  handle: async (database, { id }) => ({ logins: await logins.listLogins(database, id) }),
});

export const revokeAnalyticsLogin = operatorOperation({
  summary: "Drop an analytics login, and end its sessions",
  method: "delete",
  path: "/tenants/:id/analytics-logins/:login",
  input: byTenant.extend({ login: requiredText(200) }),
  output: z.object({ revoked: z.string() }),
  async handle(database, { id, login }) {
    await logins.revokeLogin(database, id, login);
    return { revoked: login };
  },
});
