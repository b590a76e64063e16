import { Shape } from "anyphys";

import { type Scene, addBody, addGround } from "./scene.ts";

const LAYERS = 7;
const SIDE = 0.6;
const ROPE = 6;

export const pyramid: Scene = {
  name: "pyramid",
  title: "Wrecking ball",
  watch: [
    "A ball of six tonnes swings into a pyramid of 140 boxes. Up to the hit, the engines agree.",
    "After it no two heaps are alike, yet the energy falls along much the same curve.",
  ],
  needs: ["joints"],
  camera: { target: [0.2, 2.7, 0], radius: 5.8, heading: -0.35, elevation: 0.3 },
  content(world) {
    addGround(world);
    const box = Shape.cuboid([SIDE / 2, SIDE / 2, SIDE / 2]);
    for (let layer = 0; layer < LAYERS; layer++) {
      const count = LAYERS - layer;
      const place = (index: number): number => (index - (count - 1) / 2) * SIDE * 1.03;
      for (let index = 0; index < count * count; index++) {
        const [x, z] = [place(index % count), place(Math.floor(index / count))];
        addBody(world, box, [x, (layer + 0.5) * SIDE, z], { mass: 40 });
      }
    }
    const [pivot, height, angle] = [-0.5, 8.2, 1.35];
    const start = [pivot - ROPE * Math.sin(angle), height - ROPE * Math.cos(angle), 0] as const;
    const ball = addBody(world, Shape.sphere(0.85), start, { mass: 6000 });
    const rope = { distance: { min: 0, max: ROPE } };
    world.createJoint({ second: ball, kind: rope, anchor: [pivot, height, 0], secondAnchor: start });
    return undefined;
  },
};
