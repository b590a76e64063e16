import { Shape } from "anyphys";

import { type Scene, Y, addBody, addGround, seededRandom, turn } from "./scene.ts";

export const towers: Scene = {
  name: "towers",
  title: "Towers",
  watch: [
    "Crossed planks, a column of 14 boxes, and a block that weighs 50 times each box under it.",
    "Switch to the raw engines and lower the iterations, then reset, to see which stack gives first.",
  ],
  needs: [],
  camera: { target: [0, 3.5, 0], radius: 4.7, heading: 0.35, elevation: 0.2 },
  content(world) {
    addGround(world);
    const random = seededRandom();
    const plank = Shape.cuboid([0.7, 0.12, 0.16]);
    for (let layer = 0; layer < 18; layer++) {
      for (const offset of [-0.48, 0.48]) {
        const [x, z] = layer % 2 === 0 ? [0, offset] : [offset, 0];
        addBody(world, plank, [x - 2.2, 0.13 + layer * 0.245, z], { rotation: turn(Y, (layer % 2) * (Math.PI / 2)) });
      }
    }
    const box = Shape.cuboid([0.25, 0.25, 0.25]);
    for (let layer = 0; layer < 14; layer++) {
      addBody(world, box, [0.01 * random(), 0.26 + layer * 0.51, 0.01 * random()]);
    }
    for (let layer = 0; layer < 4; layer++) addBody(world, box, [2.1, 0.25 + layer * 0.5, 0], { mass: 10 });
    addBody(world, Shape.cuboid([0.5, 0.5, 0.5]), [2.1, 2.51, 0], { mass: 500 });
    return undefined;
  },
};
