import "uplot/dist/uPlot.min.css";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { compact, number } from "./format.ts";
import { useScheme } from "./scheme.ts";

const HEIGHT = 220;
const DAY_SECONDS = 86_400;

const dayName = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });

export interface Series {
  label: string;
  /** A custom property of theme.css. */
  color: `--${string}`;
  values: number[];
}

/** Counts per UTC day. A screen reader gets the same figures as a table. */
export function DailyChart({ days, series }: { days: string[]; series: Series[] }) {
  const ref = useRef<HTMLDivElement>(null);
  const scheme = useScheme();
  useEffect(() => {
    const box = ref.current;
    if (!box) return;
    const times = days.map((day) => Date.parse(day) / 1000);
    const plot = new uPlot(optionsFor(box, series), [times, ...series.map(({ values }) => values)], box);
    const resizing = new ResizeObserver(() => plot.setSize({ width: box.clientWidth, height: HEIGHT }));
    resizing.observe(box);
    return () => {
      resizing.disconnect();
      plot.destroy();
    };
  }, [JSON.stringify([days, series]), scheme]);
  return (
    <>
      <div class="chart" ref={ref} aria-hidden="true" />
      <div class="unseen">
        <table>
          <tr>
            {["Day", ...series.map(({ label }) => label)].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
          {days.map((day, index) => (
            <tr key={day}>
              <th scope="row">{day}</th>
              {series.map(({ label, values }) => (
                <td key={label}>{values[index]}</td>
              ))}
            </tr>
          ))}
        </table>
      </div>
    </>
  );
}

function optionsFor(box: HTMLElement, series: Series[]): uPlot.Options {
  // A canvas knows neither custom properties nor `light-dark()`, so an element resolves them.
  const resolve = (color: string, share = 100) => {
    box.style.borderColor = `color-mix(in srgb, var(${color}) ${share}%, transparent)`;
    return getComputedStyle(box).borderColor;
  };
  const axis = { stroke: resolve("--muted"), font: `12px ${getComputedStyle(box).fontFamily}`, ticks: { show: false } };
  const day = (seconds: number) => dayName.format(seconds * 1000);
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  return {
    width: box.clientWidth,
    height: HEIGHT,
    padding: [8, 20, 0, 0],
    cursor: { y: false, drag: { x: false } },
    scales: { x: { time: false }, y: { range: (_plot, _min, max) => [0, Math.max(4, max * 1.1)] } },
    axes: [
      {
        ...axis,
        size: 28,
        space: 70,
        grid: { show: false },
        incrs: [1, 2, 4, 7, 14, 28, 56, 112].map((days) => days * DAY_SECONDS),
        values: (_plot, ticks) => ticks.map(day),
      },
      {
        ...axis,
        size: 44,
        space: 40,
        grid: { stroke: resolve("--line"), width: 1 },
        values: (_plot, ticks) => ticks.map((tick) => (Number.isInteger(tick) ? compact(tick) : "")),
      },
    ],
    series: [
      { label: " ", value: (_plot, seconds) => (seconds ? day(seconds) : "In all") },
      ...series.map<uPlot.Series>(({ label, color, values }) => ({
        label,
        stroke: resolve(color),
        fill: resolve(color, 8),
        width: 2,
        points: { show: false },
        value: (_plot, value) => number(value ?? sum(values)),
      })),
    ],
  };
}
