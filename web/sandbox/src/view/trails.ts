// The line that each dynamic body leaves behind.

import { Vector3 } from "three";

import type { Run } from "../simulation/run.ts";
import type { Layer, Moment } from "./layer.ts";
import { Marks } from "./marks.ts";

const MOST_POINTS = 400;
/** As a share of the radius in view. */
const SPACING = 0.025;

export class Trails implements Layer {
  private readonly marks: Marks;
  private readonly paths = new Map<number, Vector3[]>();
  readonly object;

  constructor(
    private readonly run: Run,
    color: string,
  ) {
    this.marks = new Marks("bar", color);
    this.object = this.marks.object;
  }

  update({ matrices, scale }: Moment): void {
    this.marks.clear();
    for (const { id, index, kind } of this.run.census.members) {
      const matrix = matrices[index];
      if (kind !== "dynamic" || !matrix) continue;
      const now = new Vector3().setFromMatrixPosition(matrix);
      const path = this.paths.get(id) ?? [];
      this.paths.set(id, path);
      if ((path.at(-1)?.distanceTo(now) ?? Infinity) > SPACING * scale && path.push(now) > MOST_POINTS) path.shift();
      for (const [index, point] of path.entries()) this.marks.between(point, path[index + 1] ?? now, 0.0025 * scale);
    }
  }

  dispose(): void {
    this.marks.dispose();
  }
}
