// A live plot of one measure, with a line for each engine.

import { ENGINES, type EngineName, LOOKS } from "../engines.ts";
import { DT, type Sample } from "../simulation/run.ts";
import { HISTORY, type Sandbox } from "../simulation/sandbox.ts";
import { type Scale, drawChart } from "./chart.ts";
import { create, find, setText, swatch } from "./dom.ts";

export interface Measure extends Scale {
  key: keyof Sample;
  /** Of how many steps the line is the median. The first few are left out: wasm compiles then. */
  window: number;
}

export class Plot {
  private readonly canvas: HTMLCanvasElement;
  private readonly legend;

  constructor(
    figure: HTMLElement,
    private readonly measure: Measure,
  ) {
    this.canvas = find("canvas", HTMLCanvasElement, figure);
    this.legend = ENGINES.map((engine) => {
      const value = create("b");
      return { engine, value, item: create("li", {}, swatch(engine), LOOKS[engine].title, value) };
    });
    find(".legend", HTMLElement, figure).append(...this.legend.map(({ item }) => item));
  }

  draw(sandbox: Sandbox): void {
    const { canvas, measure } = this;
    if (canvas.clientWidth === 0) return;
    const lines = this.legend.map(({ engine, item, value }) => {
      const values = this.valuesOf(sandbox, engine);
      const latest = values.at(-1) ?? NaN;
      item.hidden = !values.some(Number.isFinite) && !sandbox.panes.some((pane) => pane.engine === engine && pane.run);
      setText(value, Number.isFinite(latest) ? measure.format(latest) : "–");
      return { ...LOOKS[engine], values };
    });
    const steps = [HISTORY / 5, HISTORY / 2].find((steps) => steps >= sandbox.history.length) ?? HISTORY;
    const start = (sandbox.steps - sandbox.history.length) * DT;
    drawChart(canvas, measure, lines, steps, [start, start + steps * DT].map((seconds) => `${seconds.toFixed(0)} s`));
  }

  /** NaN for the steps that the engine did not run. */
  private valuesOf({ history }: Sandbox, engine: EngineName): number[] {
    const { key, window } = this.measure;
    const raw = history.map((samples) => samples[engine]?.[key] ?? NaN);
    if (window === 1) return raw;
    return raw.map((value, index) => {
      const recent = raw.slice(Math.max(0, index + 1 - window), index + 1).filter(Number.isFinite);
      if (Number.isNaN(value) || recent.length < window / 2) return NaN;
      return recent.sort((first, second) => first - second)[recent.length >> 1] ?? NaN;
    });
  }
}
