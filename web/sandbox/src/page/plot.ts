// A live plot of one measure, with a line for each engine.

import { ENGINES, type EngineName, LOOKS } from "../engines.ts";
import { DT, type Sample } from "../simulation/run.ts";
import { HISTORY, type Sandbox } from "../simulation/sandbox.ts";
import { create, find, setText, swatch } from "./dom.ts";

export interface Measure {
  key: keyof Sample;
  format: (value: number) => string;
  startsAtZero: boolean;
  /** The least height of the plot, in the measure's unit. */
  leastSpan: number;
  /** Of how many steps the line is the median. The first few are left out: wasm compiles then. */
  window: number;
}

/** Room for the labels, in pixels. */
const [LEFT, TOP, BOTTOM] = [58, 7, 18];

/** Three digits, with a prefix for thousands and millions. */
export function withUnit(unit: string): Measure["format"] {
  return (value) => {
    const size = Math.abs(value);
    const [divisor, prefix] = size >= 999_500 ? [1e6, "M"] : size >= 999.5 ? [1e3, "k"] : [1, ""];
    const digits = size < 1 ? value.toFixed(value === 0 ? 0 : 2) : (value / divisor).toPrecision(3);
    return `${digits.replace("-", "−")} ${prefix}${unit}`;
  };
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
    const { width, height } = canvas.getBoundingClientRect();
    const context = canvas.getContext("2d");
    if (!context || width === 0) return;
    const lines = this.legend.map(({ engine, item, value }) => {
      const values = this.valuesOf(sandbox, engine);
      const latest = values.at(-1) ?? NaN;
      item.hidden = !values.some(Number.isFinite) && !sandbox.panes.some((pane) => pane.engine === engine && pane.run);
      setText(value, Number.isFinite(latest) ? measure.format(latest) : "–");
      return { engine, values };
    });
    const all = lines.flatMap(({ values }) => values).filter(Number.isFinite);
    const [low, high] = range(all, measure);
    const steps = [HISTORY / 5, HISTORY / 2].find((steps) => steps >= sandbox.history.length) ?? HISTORY;
    const x = (index: number): number => LEFT + ((width - LEFT - 1) * index) / (steps - 1);
    const y = (value: number): number => TOP + ((height - TOP - BOTTOM) * (high - value)) / (high - low);

    const [columns, rows] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = "11px system-ui, sans-serif";
    context.textBaseline = "middle";
    context.textAlign = "right";
    for (const value of [low, (low + high) / 2, high]) {
      context.fillStyle = "#e1e4ea";
      context.fillRect(LEFT, Math.round(y(value)), width, 1);
      context.fillStyle = "#5b6372";
      context.fillText(measure.format(value), LEFT - 6, y(value));
    }
    const start = (sandbox.steps - sandbox.history.length) * DT;
    context.fillText(`${(start + steps * DT).toFixed(0)} s`, width, height - 6);
    context.textAlign = "left";
    context.fillText(`${start.toFixed(0)} s`, LEFT, height - 6);

    context.lineWidth = 1.75;
    context.lineJoin = "round";
    for (const { engine, values } of lines) {
      context.strokeStyle = LOOKS[engine].color;
      context.setLineDash(LOOKS[engine].dashes);
      context.beginPath();
      for (const [index, value] of values.entries()) {
        if (Number.isFinite(values[index - 1])) context.lineTo(x(index), y(value));
        else context.moveTo(x(index), y(value));
      }
      context.stroke();
    }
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

/** Round limits around `values`, wide enough that noise looks like noise and the three labels differ. */
function range(values: readonly number[], { startsAtZero, leastSpan }: Measure): [low: number, high: number] {
  if (values.length === 0) return [0, 1];
  const [least, most] = [startsAtZero ? 0 : Math.min(...values), Math.max(...values)];
  const span = Math.max(most - least, 0.04 * Math.abs(most), leastSpan);
  const power = 10 ** Math.floor(Math.log10(span / 2));
  const low = Math.floor(least / power) * power;
  const half = Math.ceil(Math.max(most - low, span) / 2 / power) * power;
  return [low, low + 2 * half];
}
