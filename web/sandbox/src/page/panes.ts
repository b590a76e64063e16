// Each pane's name, figures and notes.

import { engineInfo } from "anyphys";

import { LOOKS } from "../engines.ts";
import { dashboard } from "../simulation/driving.ts";
import type { Run } from "../simulation/run.ts";
import type { Pane } from "../simulation/sandbox.ts";
import { create, find, setText, swatch } from "./dom.ts";

export class Panes {
  private readonly container = find("#panes", HTMLElement);
  private elements = new Map<Pane, HTMLElement>();

  elementOf(pane: Pane): HTMLElement {
    return this.elements.get(pane) ?? this.container;
  }

  show(panes: readonly Pane[]): void {
    if (panes.length !== this.elements.size || panes.some((pane) => !this.elements.has(pane))) {
      this.elements = new Map(panes.map((pane) => [pane, createPane(pane)]));
      this.container.replaceChildren(...this.elements.values());
      showWarnings(panes);
    }
    for (const [{ run }, element] of this.elements) {
      if (run) setText(find(".status", HTMLElement, element), run.luggage.script.status?.(run.world) ?? dashboard(run.world) ?? sleepers(run));
    }
  }
}

function createPane({ engine, run, notes }: Pane): HTMLElement {
  const { title } = LOOKS[engine];
  const name = create("h2", {}, swatch(engine), title, create("small", {}, engineInfo(engine).version));
  const sentences = create("ul", { className: "notes" }, ...notes.map((note) => create("li", {}, note)));
  const refusal = create("div", { className: "missing" }, create("strong", {}, `${title} cannot run this scene`));
  if (!run) refusal.append(sentences);
  const header = create("header", {}, name, create("p", { className: "status" }));
  const pane = create("section", { className: "pane", ariaLabel: title }, header, run ? sentences : refusal);
  pane.dataset.engine = engine;
  return pane;
}

/** Under the stage, where there is room for all. One that not every engine has names its own. */
function showWarnings(panes: readonly Pane[]): void {
  const running = panes.filter(({ run }) => run);
  const engines = new Map<string, Set<string>>();
  for (const { engine, run } of running) {
    for (const warning of run?.luggage.script.warnings ?? []) engines.set(warning, (engines.get(warning) ?? new Set<string>()).add(LOOKS[engine].title));
  }
  const items = [...engines].map(([warning, titles]) =>
    create("li", {}, titles.size < running.length ? create("b", {}, `${[...titles].join(", ")}: `) : "", warning),
  );
  const box = find("#warnings", HTMLElement);
  box.hidden = items.length === 0;
  setText(find("summary", HTMLElement, box), `${items.length} ${items.length === 1 ? "warning" : "warnings"} from the import`);
  find("ul", HTMLElement, box).replaceChildren(...items);
}

function sleepers({ census, world }: Run): string {
  const asleep = [
    ...census.members.flatMap(({ kind, asleep }) => (kind === "dynamic" ? asleep : [])),
    ...world.softBodies().map((body) => body.isSleeping()),
  ];
  const count = asleep.filter(Boolean).length;
  return `${asleep.length - count} awake · ${count} asleep`;
}
