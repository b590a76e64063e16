import { Shape } from "anyphys";
import type { BodyId, World } from "anyphys";

import { type Scene, X, Z, addBody, addGround, turn } from "./scene.ts";

const HEIGHT = 2;

/** A disc on an axle, with a bar across it that shows it turning. */
function addWheel(world: World, x: number, radius: number): BodyId {
  const disc = { shape: Shape.cylinder(0.05, radius), rotation: turn(X, Math.PI / 2) };
  const bar = { shape: Shape.cuboid([0.9 * radius, 0.06, 0.12]) };
  const second = world.createBody({ position: [x, HEIGHT, 0], colliders: [disc, bar], mass: 10 * radius });
  world.createJoint({ second, axis: Z, kind: { hinge: {} } });
  return second;
}

export const gears: Scene = {
  name: "gears",
  title: "Gears",
  watch: [
    "A weight swings the large wheel, and the small one turns twice as far the other way.",
    "The joint stage turns them on every engine. Rapier itself has no gears.",
  ],
  needs: ["gear_joints"],
  camera: { target: [0.3, HEIGHT, 0], radius: 2.5, heading: 0.3, elevation: 0.15 },
  content(world) {
    addGround(world);
    const [large, small] = [addWheel(world, 0, 1), addWheel(world, 1.5, 0.5)];
    world.createJoint({ first: large, second: small, axis: Z, kind: { gear: { ratio: -2 } } });
    const weight = addBody(world, Shape.sphere(0.18), [-0.75, HEIGHT, 0.3], { mass: 10 });
    world.createJoint({ first: large, second: weight, kind: "fixed" });
    return undefined;
  },
};
