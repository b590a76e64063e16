// The table of scenarios, by area.

import { ENGINES, type EngineName, LOOKS } from "../engines.ts";
import { create } from "../page/dom.ts";
import type { Host } from "./host.ts";
import type { Catalogue, Outcome } from "./protocol.ts";
import { type Job, type Table, bindSection, createTable, explain } from "./section.ts";

const OUTCOMES: Record<Outcome, { sign: string; word: string }> = {
  pass: { sign: "✓", word: "pass" },
  unsupported: { sign: "–", word: "unsupported" },
  deviation: { sign: "≈", word: "known gap" },
  fail: { sign: "✗", word: "fail" },
  crash: { sign: "✗", word: "crash" },
};

interface Scenario extends Job {
  index: number;
  area: string;
}

interface Area {
  body: HTMLTableSectionElement;
  toggle: HTMLButtonElement;
  columns: { engine: EngineName; cell: HTMLElement; outcomes: Outcome[] }[];
}

export function bindConformance(host: Host, { scenarios, engines }: Catalogue): void {
  const jobs = scenarios.flatMap(({ name, isHeavy, needsThreads }, index) =>
    needsThreads ? [] : { name, isHeavy, index, area: name.split("/")[0] ?? name },
  );
  bindSection("conformance", jobs, (chosen) => lay(host, engines, chosen));
}

function lay(host: Host, engines: readonly EngineName[], chosen: readonly Scenario[]): Table<Scenario> {
  const element = createTable("Scenario");
  const areas = new Map<string, Area>();
  const rows = new Map<Scenario, { area: Area; row: HTMLTableRowElement }>();
  for (const scenario of chosen) {
    const area = areas.get(scenario.area) ?? createArea(scenario.area, chosen.filter(({ area }) => area === scenario.area).length);
    areas.set(scenario.area, area);
    const name = create("th", { scope: "row" }, words(scenario.name.slice(scenario.area.length + 1)));
    rows.set(scenario, { area, row: area.body.appendChild(create("tr", {}, name, ...ENGINES.map(() => create("td")))) });
  }
  element.append(...[...areas.values()].map(({ body }) => body));

  return {
    element,
    async run(scenario, signal) {
      const place = rows.get(scenario);
      if (!place) return;
      const sentences: string[] = [];
      for (const [column, { engine, cell, outcomes }] of place.area.columns.entries()) {
        const { outcome, problems, excuses } = await host.ask(signal, "play", scenario.index, engines.indexOf(engine));
        place.row.cells[column + 1]?.append(badge(outcome, ""));
        sentences.push(...[...problems, ...excuses].map((problem) => `${LOOKS[engine].title}: ${problem}`));
        outcomes.push(outcome);
        cell.replaceChildren(...tally(outcomes).map(([outcome, count]) => badge(outcome, `${count} `)));
        if (outcome === "fail" || outcome === "crash") place.area.toggle.ariaExpanded = "true";
      }
      explain(place.row, sentences);
    },
    summary() {
      const all = [...areas.values()].flatMap(({ columns }) => columns.flatMap(({ outcomes }) => outcomes));
      return tally(all).map(([outcome, count]) => `${count} ${OUTCOMES[outcome].word}`).join(", ");
    },
  };
}

function createArea(name: string, count: number): Area {
  const toggle = create("button", { type: "button", ariaExpanded: "false" }, words(name), create("small", {}, String(count)));
  toggle.addEventListener("click", () => (toggle.ariaExpanded = String(toggle.ariaExpanded !== "true")));
  const columns = ENGINES.map((engine) => ({ engine, cell: create("td"), outcomes: [] }));
  const row = create("tr", { className: "area" }, create("th", { scope: "rowgroup" }, toggle), ...columns.map(({ cell }) => cell));
  return { body: create("tbody", {}, row), toggle, columns };
}

function words(name: string): string {
  return name.replaceAll("_", " ");
}

function tally(outcomes: readonly Outcome[]): [Outcome, number][] {
  const counted = (outcome: Outcome): [Outcome, number] => [outcome, outcomes.filter((other) => other === outcome).length];
  return (Object.keys(OUTCOMES) as Outcome[]).map(counted).filter(([, count]) => count > 0);
}

function badge(outcome: Outcome, prefix: string): HTMLElement {
  const element = create("span", {}, `${OUTCOMES[outcome].sign} ${prefix}${OUTCOMES[outcome].word}`);
  element.dataset.outcome = outcome;
  return element;
}
