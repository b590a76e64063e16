import { type MaterialInit, Shape, type World } from "anyphys";

import { type Scene, X, addBlock, addGround, turn } from "./scene.ts";

/** In radians. Its tangent is 0.47. */
const SLOPE = (25 * Math.PI) / 180;

/** A ramp with its middle at `x`, and a box of each material side by side at its top. */
export function addRamp(world: World, x: number, materials: readonly MaterialInit[]): void {
  const rotation = turn(X, SLOPE);
  const [sine, cosine] = [Math.sin(SLOPE), Math.cos(SLOPE)];
  const middle = 3 * sine - 0.1 * cosine;
  addBlock(world, [0.45 * materials.length, 0.1, 3], [x, middle, 0], rotation);
  const shape = Shape.cuboid([0.28, 0.2, 0.28]);
  for (const [lane, material] of materials.entries()) {
    const across = x + 0.9 * (lane - (materials.length - 1) / 2);
    const position = [across, middle + 2.5 * sine + 0.3 * cosine, 0.3 * sine - 2.5 * cosine] as const;
    world.createBody({ position, rotation, colliders: [{ shape, material }] });
  }
}

export const friction: Scene = {
  name: "friction",
  title: "Friction and bounce",
  watch: [
    "Boxes with friction 0.2, 0.3, 0.4 and 0.5 on a 25° ramp. Only the last is above tan 25° and stays.",
    "Balls with restitution 0.5, 0.7 and 0.9 come back to 25%, 49% and 81% of their height.",
  ],
  needs: [],
  camera: { target: [0.2, 1.2, 1.2], radius: 4.8, heading: 0.5, elevation: 0.35 },
  content(world) {
    addGround(world);
    addRamp(world, -1.4, [0.2, 0.3, 0.4, 0.5].map((friction) => ({ friction, frictionCombine: "min" })));
    const shape = Shape.sphere(0.3);
    for (const [lane, restitution] of [0.5, 0.7, 0.9].entries()) {
      const material = { restitution, restitutionCombine: "max" } as const;
      world.createBody({ position: [1.5 + lane, 4.3, 1], colliders: [{ shape, material }] });
    }
    return undefined;
  },
};
