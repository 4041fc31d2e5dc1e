import { useRead } from "../../api/queries.ts";
import { DailyChart } from "../../ui/chart.tsx";
import { Section } from "../../ui/layout.tsx";
import { Loaded } from "../../ui/states.tsx";

export function Use({ id }: { id: string }) {
  const query = useRead("GET /corrections/:id/trend", { id, days: 30 });
  return (
    <Section card title="Use" about="The last 30 days.">
      <Loaded query={query}>
        {({ days }) =>
          days.some(({ serves, blocks }) => serves + blocks > 0) ? (
            <DailyChart
              days={days.map(({ day }) => day)}
              series={[
                { label: "Served", color: "--info", values: days.map(({ serves }) => serves) },
                { label: "Blocked", color: "--bad", values: days.map(({ blocks }) => blocks) },
              ]}
            />
          ) : (
            <p class="muted">It has neither been served nor blocked an answer.</p>
          )
        }
      </Loaded>
    </Section>
  );
}
