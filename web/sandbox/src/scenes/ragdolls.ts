import { RagdollDesc } from "anyphys";

import { type Scene, X, addBlock, addGround, turn } from "./scene.ts";

const STEPS = 7;

export const ragdolls: Scene = {
  name: "ragdolls",
  title: "Ragdolls",
  watch: [
    "Six ragdolls of twelve bones tumble down a staircase. Knees and elbows must bend one way only.",
    "Pick one up by a hand: its limbs should stay together, and lie still once you let go.",
  ],
  needs: ["joints", "swing_twist_joints"],
  camera: { target: [0, 1.7, 1], radius: 3.9, heading: 0.6, elevation: 0.35 },
  content(world) {
    addGround(world);
    for (let step = 1; step <= STEPS; step++) {
      addBlock(world, [1.8, 0.17 * step, 0.18], [0, 0.17 * step, 1 - 0.36 * step]);
    }
    const { bones } = RagdollDesc.humanoid(1.75, 70);
    for (let index = 0; index < 6; index++) {
      const position = [((index % 3) - 1) * 1.1, 2.5 + 0.55 * index, -1.6] as const;
      const { bodies } = world.createRagdoll({ bones, pose: { position, rotation: turn(X, 0.5 + 0.1 * index) } });
      for (const body of bodies) world.body(body).setLinearVelocity([0, 0, 0.8]);
    }
    return undefined;
  },
};
