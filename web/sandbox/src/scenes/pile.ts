import { Shape, type Vec3 } from "anyphys";

import { type Scene, X, addBlock, addBody, addGround, seededRandom, turn } from "./scene.ts";

export const pile: Scene = {
  name: "pile",
  title: "Pile",
  watch: [
    "300 boxes, balls, capsules, cylinders and hulls pour into a bin.",
    "Step time rises with the contacts, and drops once the pile has fallen asleep.",
  ],
  needs: ["cylinders"],
  camera: { target: [0, 1.2, 0], radius: 3.9, heading: 0.6, elevation: 0.55 },
  content(world) {
    addGround(world);
    for (const side of [-2.4, 2.4]) {
      addBlock(world, [0.1, 0.55, 2.5], [side, 0.55, 0]);
      addBlock(world, [2.3, 0.55, 0.1], [0, 0.55, side]);
    }
    const random = seededRandom();
    const corners = Array.from({ length: 24 }, (): Vec3 => [0.25 * random(), 0.25 * random(), 0.25 * random()]);
    const shapes = [
      Shape.cuboid([0.2, 0.2, 0.2]),
      Shape.sphere(0.23),
      Shape.capsule(0.17, 0.15),
      Shape.cylinder(0.17, 0.22),
      Shape.convexHull(corners),
    ];
    for (let layer = 0; layer < 15; layer++) {
      for (const [column, shape] of shapes.entries()) {
        for (let row = 0; row < 4; row++) {
          const x = (((column + row + layer) % 5) - 2) * 0.8 + 0.06 * random();
          const z = (row - 1.5) * 0.8 + 0.06 * random();
          const more = { rotation: turn(X, 3 * random()), angularDamping: 0.5 };
          addBody(world, shape, [x, 1.5 + layer * 0.8, z], more);
        }
      }
    }
    return undefined;
  },
};
