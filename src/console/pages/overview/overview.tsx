import { AppWindow } from "lucide-preact";
import { useRead } from "../../api/queries.ts";
import { Tabs } from "../../ui/fields.tsx";
import { DomainFilter, TextFilter, useChoice, useFilter } from "../../ui/filters.tsx";
import { Page } from "../../ui/layout.tsx";
import { Loaded } from "../../ui/states.tsx";
import { ByApp, MostUsed, Unused } from "./lists.tsx";
import { Trend } from "./trend.tsx";

const PERIODS = { "7d": "7 days", "30d": "30 days", "90d": "90 days" };

export function Overview() {
  const [domain] = useFilter("domain");
  const [app] = useFilter("app");
  const period = useChoice("period", PERIODS, "30d");
  const days = Number.parseInt(period.value, 10);
  const trend = useRead("GET /analytics/trend", { days, domain, app }, { keepPrevious: true });
  const report = useRead("GET /report", { domain, app }, { keepPrevious: true });
  return (
    <Page
      title="Overview"
      about="What corrections did, by UTC day."
      actions={
        <>
          <TextFilter name="app" label="App" icon={AppWindow} />
          <DomainFilter />
          <Tabs label="Period" {...period} />
        </>
      }
    >
      <Loaded query={trend}>{({ days }) => <Trend days={days} />}</Loaded>
      <Loaded query={report}>
        {({ topCorrections, byApp }) => (
          <div class="columns broad top">
            <MostUsed corrections={topCorrections} />
            <div class="page">
              <ByApp apps={byApp} />
              <Unused domain={domain} />
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
