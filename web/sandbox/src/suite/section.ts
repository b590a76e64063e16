// A section of the page: a form that chooses rows and runs them, and their table.

import { ENGINES, LOOKS } from "../engines.ts";
import { create, find, messageOf, report, swatch } from "../page/dom.ts";

export interface Job {
  name: string;
  isHeavy: boolean;
}

export interface Table<Kind extends Job> {
  element: HTMLTableElement;
  /** Runs the job on every engine, and fills its row. */
  run: (job: Kind, signal: AbortSignal) => Promise<void>;
  summary: () => string;
}

/** Whatever runs. There is one at a time, or the times would mean nothing. */
let running: AbortController | null = null;

export function createTable(subject: string): HTMLTableElement {
  const engines = ENGINES.map((engine) => create("th", { scope: "col" }, swatch(engine), LOOKS[engine].title));
  return create("table", {}, create("thead", {}, create("tr", {}, create("th", { scope: "col" }, subject), ...engines)));
}

/** Adds a row of sentences under `row`, if there are any. */
export function explain(row: HTMLTableRowElement, sentences: readonly string[]): void {
  if (sentences.length === 0) return;
  const cell = create("td", { colSpan: 1 + ENGINES.length }, ...sentences.map((sentence) => create("p", {}, sentence)));
  row.after(create("tr", { className: "why" }, cell));
}

/** A name as people type it. */
function wordsOf(name: string): string {
  return name.toLowerCase().replace(/[\s_/-]+/g, " ").trim();
}

export function bindSection<Kind extends Job>(id: string, jobs: readonly Kind[], lay: (chosen: readonly Kind[]) => Table<Kind>): void {
  const section = find(`#${id}`, HTMLElement);
  const [form, button] = [find("form", HTMLFormElement, section), find("button", HTMLButtonElement, section)];
  const [filter, heavy] = [find("[type=search]", HTMLInputElement, form), find("[type=checkbox]", HTMLInputElement, form)];
  const [progress, status] = [find("progress", HTMLProgressElement, section), find("[role=status]", HTMLElement, section)];

  const choose = (): [readonly Kind[], Table<Kind>] => {
    const wanted = wordsOf(filter.value);
    const chosen = jobs.filter(({ name, isHeavy }) => wordsOf(name).includes(wanted) && (heavy.checked || !isHeavy));
    const table = lay(chosen);
    find(".results", HTMLElement, section).replaceChildren(table.element);
    Object.assign(progress, { value: 0, max: Math.max(chosen.length, 1) });
    status.textContent = `${chosen.length} of ${jobs.length} chosen.`;
    return [chosen, table];
  };

  const setRunning = (controller: AbortController | null): void => {
    running = controller;
    for (const control of document.querySelectorAll<HTMLInputElement | HTMLButtonElement>("form input, form button")) {
      control.disabled = controller !== null && control !== button;
    }
    button.textContent = controller ? "Stop" : "Run";
  };

  const run = async (controller: AbortController): Promise<void> => {
    const [chosen, table] = choose();
    const start = performance.now();
    report(null);
    setRunning(controller);
    try {
      for (const job of chosen) {
        status.textContent = `Running ${progress.value + 1} of ${chosen.length}: ${wordsOf(job.name)}`;
        await table.run(job, controller.signal);
        progress.value++;
      }
      status.textContent = `Done in ${((performance.now() - start) / 1000).toFixed(1)} s. ${table.summary()}`;
    } catch (error) {
      status.textContent = `Stopped after ${progress.value} of ${chosen.length}. ${table.summary()}`;
      if (!controller.signal.aborted) report(`The run ended early: ${messageOf(error)}`);
    }
    setRunning(null);
  };

  form.addEventListener("input", choose);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (running) running.abort();
    else void run(new AbortController());
  });
  choose();
  setRunning(null);
}
