// Joints, and the tether of what is held.

import type { BodyId, Vec3 } from "anyphys";
import { Group, Vector3 } from "three";

import type { Run } from "../simulation/run.ts";
import type { Layer, Moment } from "./layer.ts";
import { Marks } from "./marks.ts";

/** A point of a body, by that body's place among the poses, or of the world. */
interface End {
  mover: number | undefined;
  point: Vec3;
}

const INK = "#2b303b";

export class Links implements Layer {
  readonly object = new Group();
  private readonly marks = [new Marks("bar", INK), new Marks("dot", INK), new Marks("bar", INK, 1), new Marks("dot", INK, 1)] as const;
  private readonly spans: [End, End][] = [];
  private readonly pivots: End[] = [];

  constructor(private readonly run: Run) {
    this.object.add(...this.marks.map(({ object }) => object));
    const end = (body: BodyId | null, point: Vec3): End => ({ mover: body ? run.census.byId.get(body)?.index : undefined, point });
    for (const joint of run.world.joints()) {
      const kind = joint.kind();
      if (!joint.isEnabled() || (typeof kind === "object" && "grab" in kind)) continue;
      const frames = joint.frames();
      const [first, second] = [end(joint.first(), frames[0].position), end(joint.second(), frames[1].position)];
      if (typeof kind === "object" && "pulley" in kind) {
        const [left, right] = [end(null, kind.pulley.points[0]), end(null, kind.pulley.points[1])];
        this.spans.push([first, left], [left, right], [right, second]);
      } else if (typeof kind === "string" || !("gear" in kind || "rackAndPinion" in kind)) {
        // Where the two ends should be one point, this shows the gap.
        this.spans.push([first, second]);
        this.pivots.push(first, second);
      }
    }
  }

  update({ matrices, scale }: Moment): void {
    const [bars, dots, tether, knots] = this.marks;
    for (const marks of this.marks) marks.clear();
    const place = ({ mover, point }: End): Vector3 => {
      const matrix = matrices[mover ?? -1];
      return matrix ? new Vector3(...point).applyMatrix4(matrix) : new Vector3(...point);
    };
    for (const [from, to] of this.spans) bars.between(place(from), place(to), 0.004 * scale);
    for (const pivot of this.pivots) dots.at(place(pivot), 0.01 * scale);
    const { hold } = this.run;
    if (!hold) return;
    const point = new Vector3(...hold.point());
    tether.between(point, hold.target, 0.003 * scale);
    knots.at(point, 0.012 * scale);
    knots.at(hold.target, 0.02 * scale);
  }

  dispose(): void {
    for (const marks of this.marks) marks.dispose();
  }
}
