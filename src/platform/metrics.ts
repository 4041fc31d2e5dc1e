import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";

export type Metrics = ReturnType<typeof createMetrics>;

/** `/metrics` needs no key, so no label may name a tenant, an app or a domain. */
export function createMetrics() {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  return {
    registry,
    requestSeconds: new Histogram({
      name: "errata_request_duration_seconds",
      help: "Time to answer a request.",
      labelNames: ["operation", "status"],
      buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30],
      registers,
    }),
    outcomes: new Counter({
      name: "errata_outcomes_total",
      help: "Outcomes written, by kind.",
      labelNames: ["kind"],
      registers,
    }),
    outcomesDropped: new Counter({
      name: "errata_outcomes_dropped_total",
      help: "Outcomes given up because the database did not take them.",
      registers,
    }),
    jobs: new Counter({
      name: "errata_job_runs_total",
      help: "Runs of jobs, by how they ended: done, retried or failed.",
      labelNames: ["kind", "result"],
      registers,
    }),
    modelQueue: new Gauge({
      name: "errata_model_queue_depth",
      help: "Inputs that wait for a local model.",
      labelNames: ["model", "urgency"],
      registers,
    }),
    modelRefusals: new Counter({
      name: "errata_model_refusals_total",
      help: "Calls that a local model refused, by why: full, loading, failed or off.",
      labelNames: ["model", "reason"],
      registers,
    }),
    indexBytes: new Gauge({
      name: "errata_index_bytes",
      help: "Estimated memory held by tenants' indexes.",
      registers,
    }),
  };
}
