import { type BodyId, Shape } from "anyphys";

import { type Scene, Z, addBlock, addBody, addGround, turn } from "./scene.ts";

/** In metres. */
const [HEIGHT, LINK] = [7, 0.25];
const LINKS = 16;

export const heavyChain: Scene = {
  name: "heavy-chain",
  title: "Heavy chain",
  watch: [
    "Sixteen links of 1 kg swing a ball of 500 kg. A chain should keep its length.",
    "Switch to the raw engines, and see it stretch.",
  ],
  needs: ["joints"],
  camera: { target: [0, 4, 0], radius: 4.8, heading: 0.15, elevation: 0.1 },
  showsCorrections: true,
  content(world) {
    addGround(world);
    addBlock(world, [0.3, 0.06, 0.3], [0, HEIGHT + 0.12, 0]);
    const [link, slant] = [Shape.capsule(0.07, 0.055), 1];
    const along = (links: number) => [-links * LINK * Math.sin(slant), HEIGHT - links * LINK * Math.cos(slant), 0] as const;
    const bodies: BodyId[] = [];
    for (let index = 0; index <= LINKS; index++) {
      const second = index < LINKS
        ? addBody(world, link, along(index + 0.5), { rotation: turn(Z, -slant), mass: 1 })
        : addBody(world, Shape.sphere(2 * LINK), along(index + 2), { mass: 500 });
      world.createJoint({ first: bodies.at(-1) ?? null, second, kind: "point", anchor: along(index) });
      bodies.push(second);
    }
    return {
      status(world) {
        const [x, y, z] = world.poses(bodies.slice(-1));
        const stretch = Math.hypot(x ?? 0, (y ?? 0) - HEIGHT, z ?? 0) - (LINKS + 2) * LINK;
        return `stretched by ${Math.max(0, 1000 * stretch).toFixed(0)} mm`;
      },
    };
  },
};
