import { Shape } from "anyphys";

import { type Scene, X, addBlock, addBody, addGround, turn } from "./scene.ts";

export const character: Scene = {
  name: "character",
  title: "Character",
  watch: [
    "Walk and jump. All three characters follow you at once.",
    "Stairs and the 25° ramp should carry you, the 55° ramp should not; crates give way, the ferry takes you along.",
  ],
  needs: ["characters"],
  camera: { target: [0, 1, -2.5], radius: 5.6, heading: 0, elevation: 0.5 },
  content(world) {
    addGround(world);
    for (let step = 1; step <= 6; step++) {
      addBlock(world, [1, 0.1 * step, 0.2], [0, 0.1 * step, -2.3 - 0.4 * step]);
    }
    addBlock(world, [4, 0.6, 1], [0, 0.6, -5.9]);
    for (const [x, degrees] of [[-2.8, 25], [2.8, 55]] as const) {
      const slope = (degrees * Math.PI) / 180;
      const [sine, cosine] = [Math.sin(slope), Math.cos(slope)];
      const half = 0.6 / sine;
      addBlock(world, [1, 0.1, half], [x, 0.6 - 0.1 * cosine, -4.9 + half * cosine - 0.1 * sine], turn(X, slope));
    }
    addBlock(world, [2, 0.6, 1], [0, 0.6, -14]);
    const ferry = addBody(world, Shape.cuboid([1, 0.1, 1]), [0, 1.1, -8], { kind: "kinematic" });
    const crate = Shape.cuboid([0.3, 0.3, 0.3]);
    for (const [x, y] of [[2, 0.3], [2.7, 0.3], [2.35, 1], [-2.4, 0.8]] as const) {
      addBody(world, crate, [x, y, -0.5], { mass: 12 });
    }
    world.createCharacter({ position: [0, 0.3, 0] });
    return {
      beforeStep(world) {
        world.body(ferry).setTarget({ position: [0, 1.1, -10 + 2 * Math.cos(0.7 * world.time())] });
      },
    };
  },
};
