import { addRamp } from "./friction.ts";
import { type Scene, addGround } from "./scene.ts";

export const staticFriction: Scene = {
  name: "static-friction",
  title: "Static friction",
  watch: [
    "Both boxes slide with friction 0.3, but the right one holds up to 0.5 at rest. Nudge it and it goes.",
    "PhysX has two coefficients of its own. On Jolt and Rapier, anyphys picks one for each contact by its slip.",
  ],
  needs: ["static_friction"],
  camera: { target: [0, 1, 0.8], radius: 4, heading: 0.7, elevation: 0.35 },
  content(world) {
    addGround(world);
    const sliding = { friction: 0.3, frictionCombine: "min" } as const;
    addRamp(world, 0, [sliding, { ...sliding, staticFriction: 0.5 }]);
    return undefined;
  },
};
