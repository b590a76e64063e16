// The table of benchmarks.

import { ENGINES, type EngineName, LOOKS } from "../engines.ts";
import { create } from "../page/dom.ts";
import type { Host } from "./host.ts";
import type { Catalogue } from "./protocol.ts";
import { type Job, type Table, bindSection, createTable, explain } from "./section.ts";

/** A scene of this size takes many seconds on each engine. */
const LARGE = 3000;

type Benchmark = Job & Catalogue["benchmarks"][number] & { index: number };

export function bindBenchmarks(host: Host, { benchmarks, engines }: Catalogue): void {
  const jobs = benchmarks.map((benchmark, index) => ({ ...benchmark, index, isHeavy: benchmark.size >= LARGE }));
  bindSection("benchmarks", jobs, (chosen) => lay(host, engines, chosen));
}

function lay(host: Host, engines: readonly EngineName[], chosen: readonly Benchmark[]): Table<Benchmark> {
  const element = createTable("Scene");
  const rows = new Map(
    chosen.map((benchmark) => {
      const about = create("small", {}, `${benchmark.summary}; size ${benchmark.size.toLocaleString("en")}`);
      const name = create("th", { scope: "row" }, benchmark.name.replaceAll("_", " "), about);
      return [benchmark, create("tr", {}, name, ...ENGINES.map(() => create("td")))];
    }),
  );
  element.createTBody().append(...rows.values());
  let [counted, untimed] = [0, 0];

  return {
    element,
    async run(benchmark, signal) {
      const row = rows.get(benchmark);
      if (!row) return;
      const sentences: string[] = [];
      const bars: [HTMLElement, number][] = [];
      for (const [column, engine] of ENGINES.entries()) {
        const cell = row.cells[column + 1];
        const answer = await host.ask(signal, "measure", benchmark.index, engines.indexOf(engine), 1, 0);
        const problems = "error" in answer ? [answer.error] : answer.problems;
        sentences.push(...problems.map((problem) => `${LOOKS[engine].title}: ${problem}`));
        if ("healthy" in answer && answer.healthy) {
          const bar = create("i", { className: "bar" });
          bar.style.background = LOOKS[engine].color;
          bars.push([bar, answer.median_ms]);
          cell?.append(create("b", {}, milliseconds(answer.median_ms)), bar, create("small", {}, `p95 ${milliseconds(answer.p95_ms)}`));
          counted++;
        } else {
          const mark = create("span", {}, "healthy" in answer ? "✗ out of limits" : "✗ no result");
          mark.dataset.outcome = "fail";
          cell?.append(mark);
          untimed++;
        }
        const slowest = Math.max(...bars.map(([, time]) => time));
        for (const [bar, time] of bars) bar.style.width = `${(90 * time) / slowest}%`;
      }
      explain(row, sentences);
    },
    summary: () => `${counted} timed, ${untimed} without a time`,
  };
}

function milliseconds(value: number): string {
  return `${value.toFixed(value < 10 ? 2 : 1)} ms`;
}
