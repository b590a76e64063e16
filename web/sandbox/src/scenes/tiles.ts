import { Shape } from "anyphys";

import { type Scene, addBlock, addGround } from "./scene.ts";

/** In m/s. */
const SPEEDS = [2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5];

export const tiles: Scene = {
  name: "tiles",
  title: "Tiled floor",
  watch: [
    "Boxes glide without friction over tiles that lie flush, so none should slow down or hop.",
    "Switch to the raw engines, and see them catch on the seams.",
  ],
  needs: [],
  camera: { target: [0, 0.3, 0], radius: 4.6, heading: 0.5, elevation: 0.55 },
  showsCorrections: true,
  content(world) {
    addGround(world);
    for (let x = -4.25; x < 4.5; x += 0.5) addBlock(world, [0.25, 0.1, 2.6], [x, 0.1, 0]);
    const colliders = [{ shape: Shape.cuboid([0.2, 0.15, 0.2]), material: { friction: 0, frictionCombine: "min" } } as const];
    const starts = SPEEDS.map((speed, lane) => ({ position: [-3.9, 0.35, 0.62 * (lane - 3.5)], linearVelocity: [speed, 0, 0] }) as const);
    const boxes = starts.map((start) => world.createBody({ ...start, colliders }));
    return {
      beforeStep(world) {
        for (const body of boxes.map((id) => world.body(id))) {
          const [x, y, z] = body.position();
          if (x > 4.1) body.setPosition([x - 8, y, z]);
        }
      },
      status(world) {
        const slowed = boxes.filter((id, lane) => world.body(id).linearVelocity()[0] < 0.95 * (SPEEDS[lane] ?? 0));
        return `${slowed.length} of ${boxes.length} caught`;
      },
    };
  },
};
