import type { Reply } from "errata/client";
import { ChartLine } from "lucide-preact";
import { DailyChart, type Series } from "../../ui/chart.tsx";
import { count, number, percent } from "../../ui/format.ts";
import { Section } from "../../ui/layout.tsx";
import { Empty } from "../../ui/states.tsx";
import { Stat } from "../../ui/text.tsx";

type Day = Reply<"GET /analytics/trend">["days"][number];
type Figure = Exclude<keyof Day, "day">;

export function Trend({ days }: { days: Day[] }) {
  const total = (figure: Figure) => days.reduce((sum, day) => sum + day[figure], 0);
  const share = (part: Figure, all: Figure, of: string) =>
    `${percent(total(part), total(all))} of ${count(total(all), of, all)}`;
  const series = (label: string, figure: Figure, color: Series["color"]) => ({
    label,
    color,
    values: days.map((day) => day[figure]),
  });
  const dates = days.map(({ day }) => day);
  return (
    <>
      <div class="stats">
        <Stat label="Served" value={number(total("serves"))} note={share("serves", "queries", "query")} />
        <Stat label="Blocked" value={number(total("blocks"))} note={share("blocks", "checks", "check")} />
        <Stat label="Missed" value={number(total("misses"))} note={share("misses", "queries", "query")} />
        <Stat
          label="Approved"
          value={number(total("approvals"))}
          note={`${number(total("deprecations"))} deprecated`}
        />
      </div>
      {total("queries") + total("checks") === 0 ? (
        <div class="card">
          <Empty icon={ChartLine} title="No traffic in this period">
            <p>
              Charts appear once an app calls <code>/v1/context</code> or <code>/v1/check</code>.
            </p>
          </Empty>
        </div>
      ) : (
        <div class="columns broad">
          <Section card title="Serves and misses" about="Queries that got a correction, and those that found none.">
            <DailyChart
              days={dates}
              series={[series("Served", "serves", "--info"), series("Missed", "misses", "--amber")]}
            />
          </Section>
          <Section card title="Blocks" about="Answers that repeated a known mistake.">
            <DailyChart days={dates} series={[series("Blocked", "blocks", "--bad")]} />
          </Section>
        </div>
      )}
    </>
  );
}
