import { Shape } from "anyphys";

import { type Scene, X, addBody, addGround, turn } from "./scene.ts";

export const cloth: Scene = {
  name: "cloth",
  title: "Cloth and jelly",
  watch: [
    "A cloth drapes over a ball, and a block of jelly lands on its edge. Drag either.",
    "The cloth should fold without stretching, and the jelly wobble without losing volume.",
  ],
  needs: ["cloth", "soft_volumes"],
  camera: { target: [0.1, 1, 0], radius: 2.1, heading: 0.35, elevation: 0.35 },
  content(world) {
    addGround(world);
    addBody(world, Shape.sphere(0.6), [-0.8, 0.8, 0], { kind: "fixed" });
    world.createSoftBody({
      mesh: { cloth: { size: [2.2, 2.2], vertexCounts: [24, 24] } },
      position: [-0.8, 1.9, 0],
      material: { friction: 1, thickness: 0.07, damping: 0.5 },
    });
    world.createSoftBody({
      mesh: { cuboid: { halfExtents: [0.35, 0.35, 0.35], cells: [3, 3, 3] } },
      position: [1.1, 1.8, 0.7],
      rotation: turn(X, 0.35),
      mass: 8,
      material: { stretchCompliance: 0.004, shearCompliance: 0.004, volumeCompliance: 1e-5 },
    });
    return undefined;
  },
};
