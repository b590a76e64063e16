// The watched contact's impulse against the solver's iterations.

import { LOOKS } from "../engines.ts";
import { ITERATIONS } from "../settings.ts";
import type { Sandbox } from "../simulation/sandbox.ts";
import { type Line, drawChart, withUnit } from "./chart.ts";
import { find } from "./dom.ts";

const SCALE = { format: withUnit("N·s"), startsAtZero: true, leastSpan: 0.04 };

export class ConvergencePlot {
  private readonly canvas = find("#convergence-plot canvas", HTMLCanvasElement);

  draw({ convergence }: Sandbox): void {
    if (!convergence) return;
    const { curves } = convergence;
    const lines = curves.map(({ engine, isWarm, impulses }): Line => ({ ...LOOKS[engine], values: impulses, dots: isWarm ? "filled" : "hollow" }));
    drawChart(this.canvas, SCALE, lines, ITERATIONS.length, ITERATIONS.map(String));
    const sentences = curves.map(({ engine, isWarm, impulses }) => {
      return `${LOOKS[engine].title}, ${isWarm ? "warm" : "cold"}: ${impulses.filter(Number.isFinite).map(SCALE.format).join(", ")}.`;
    });
    this.canvas.ariaLabel = sentences.join(" ");
  }
}
