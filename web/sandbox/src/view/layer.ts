// What the parts of a pane's drawing have in common.

import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";

import type { Run } from "../simulation/run.ts";

export interface Layer {
  readonly object: Object3D;
  update: (moment: Moment) => void;
  dispose: () => void;
}

export interface Moment {
  /** One for each of a frame's poses. */
  matrices: readonly Matrix4[];
  /** How far it is between the last two frames, from 0 to 1. */
  blend: number;
  showsContacts: boolean;
  /** The radius in view, in metres, which marks are sized by. */
  scale: number;
}

const [from, to, one] = [new Vector3(), new Vector3(), new Vector3(1, 1, 1)];
const [fromRotation, toRotation] = [new Quaternion(), new Quaternion()];

/** Fills `matrices` with the poses between the last two frames of `run`. */
export function blendPoses(run: Run, blend: number, matrices: Matrix4[]): void {
  const [before, after] = [run.previousFrame.poses, run.frame.poses];
  for (let mover = 0; 7 * mover < after.length; mover++) {
    from.fromArray(before, 7 * mover).lerp(to.fromArray(after, 7 * mover), blend);
    fromRotation.fromArray(before, 7 * mover + 3).slerp(toRotation.fromArray(after, 7 * mover + 3), blend);
    (matrices[mover] ??= new Matrix4()).compose(from, fromRotation, one);
  }
}
