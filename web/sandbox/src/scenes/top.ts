import { Shape } from "anyphys";

import { type Scene, Z, addBlock, addGround, turn } from "./scene.ts";

/** In radians, and rad/s. */
const [LEAN, SPIN] = [0.3, 40];
/** Friction on the ground would bring the top down, so its tip sits in a ball joint here. */
const TIP = [0, 0.2, 0] as const;
/** From the tip, in metres. */
const DISC = 0.42;

export const top: Scene = {
  name: "top",
  title: "Spinning top",
  watch: [
    "The top, on a pivot with no friction, should circle without falling. The weightless handle, spun about its middle axis, should flip.",
    "Both rest on the gyroscopic force. Switch to the raw engines, which each integrate it their own way, and compare their energy.",
  ],
  needs: ["gyroscopic_force", "cylinders", "joints"],
  camera: { target: [-0.3, 1, 0], radius: 1.8, heading: 0.3, elevation: 0.3 },
  world: { substeps: 4 },
  content(world) {
    addGround(world);
    const second = world.createBody({
      position: [TIP[0] - DISC * Math.sin(LEAN), TIP[1] + DISC * Math.cos(LEAN), 0],
      rotation: turn(Z, LEAN),
      angularVelocity: [-SPIN * Math.sin(LEAN), SPIN * Math.cos(LEAN), 0],
      gyroscopic: true,
      colliders: [{ shape: Shape.capsule(DISC - 0.02, 0.03) }, { shape: Shape.cylinder(0.05, 0.55) }],
    });
    world.createJoint({ second, kind: "point", anchor: TIP });
    addBlock(world, [0.04, 0.075, 0.04], [0, 0.075, 0]);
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
