import { Shape } from "anyphys";

import { type Scene, X, addBlock, addBody, addGround, seededRandom, turn } from "./scene.ts";

/** Of the roof, in metres. */
const [HEIGHT, HALF_WIDTH] = [1.5, 2];

export const hail: Scene = {
  name: "hail",
  title: "Hail",
  watch: [
    "Small props fall at up to 25 m/s onto a roof of two triangles. None should get through.",
    "Switch to the raw engines, and look under the roof.",
  ],
  needs: [],
  camera: { target: [0, 1.5, 0], radius: 3, heading: 0.4, elevation: 0.2 },
  showsCorrections: true,
  content(world) {
    addGround(world);
    const corners = [[-1, 0, -1], [-1, 0, 1], [1, 0, 1], [1, 0, -1]].flat().map((part) => part * HALF_WIDTH);
    addBody(world, Shape.triangleMesh(corners, [0, 1, 2, 0, 2, 3]), [0, HEIGHT, 0], { kind: "fixed" });
    for (const x of [-1.9, 1.9]) {
      for (const z of [-1.9, 1.9]) addBlock(world, [0.05, HEIGHT / 2 - 0.01, 0.05], [x, HEIGHT / 2, z]);
    }
    const random = seededRandom();
    const shapes = [Shape.cuboid([0.06, 0.06, 0.06]), Shape.cuboid([0.1, 0.03, 0.06]), Shape.capsule(0.05, 0.04)];
    const props = Array.from({ length: 27 }, () => shapes).flat().map((shape, index) => {
      const position = [0.32 * ((index % 9) - 4), 4 + 14 * (1 + random()), 0.32 * (Math.floor(index / 9) - 4)] as const;
      return addBody(world, shape, position, { rotation: turn(X, 3 * random()), linearVelocity: [0, -6, 0] });
    });
    return {
      status(world) {
        const isUnder = ([x, y, z]: readonly [number, number, number]): boolean => y < HEIGHT - 0.1 && Math.max(Math.abs(x), Math.abs(z)) < HALF_WIDTH - 0.3;
        return `${props.filter((id) => isUnder(world.body(id).position())).length} of ${props.length} got through`;
      },
    };
  },
};
