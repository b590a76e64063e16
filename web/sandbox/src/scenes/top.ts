import { Shape } from "anyphys";

import { type Scene, Z, addGround, turn } from "./scene.ts";

/** In radians, and rad/s. */
const [LEAN, SPIN] = [0.3, 40];

export const top: Scene = {
  name: "top",
  title: "Spinning top",
  watch: [
    "The top should circle without falling. The weightless handle, spun about its middle axis, should flip.",
    "Both rest on the gyroscopic force, which each engine integrates its own way: compare their energy.",
  ],
  needs: ["gyroscopic_force", "cylinders"],
  camera: { target: [-0.3, 1, 0], radius: 1.8, heading: 0.3, elevation: 0.3 },
  world: { substeps: 4 },
  content(world) {
    addGround(world);
    const material = { friction: 0.2, frictionCombine: "min" } as const;
    world.createBody({
      position: [0, 0.03, 0],
      rotation: turn(Z, LEAN),
      angularVelocity: [-SPIN * Math.sin(LEAN), SPIN * Math.cos(LEAN), 0],
      gyroscopic: true,
      colliders: [
        { shape: Shape.capsule(0.4, 0.03), position: [0, 0.4, 0], material },
        { shape: Shape.cylinder(0.05, 0.55), position: [0, 0.42, 0], material },
      ],
    });
    world.createBody({
      position: [0, 1.9, 0],
      angularVelocity: [0.05, 8, 0.05],
      gravityScale: 0,
      gyroscopic: true,
      colliders: [
        { shape: Shape.cuboid([0.42, 0.06, 0.06]) },
        { shape: Shape.cuboid([0.06, 0.17, 0.06]), position: [0, -0.23, 0] },
      ],
    });
    return undefined;
  },
};
