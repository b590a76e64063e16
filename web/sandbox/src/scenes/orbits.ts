import { type Body, Shape, type World } from "anyphys";

import { type Scene, addBody } from "./scene.ts";

/** The sun's mass times the gravitational constant, in m³/s². */
const PULL = 40;

function planets(world: World): Body[] {
  return world.bodies().filter((body) => body.kind() === "dynamic");
}

export const orbits: Scene = {
  name: "orbits",
  title: "Orbits",
  watch: [
    "An inverse-square force, applied before each step, holds four planets. Every orbit should close.",
    "Switch to the raw engines: Rapier holds the force still through its inner steps, so its orbits widen.",
  ],
  needs: [],
  camera: { target: [0, 0, 0], radius: 5.8, heading: 0, elevation: 0.9 },
  world: { gravity: [0, 0, 0], canSleep: false },
  trails: true,
  content(world) {
    addBody(world, Shape.sphere(0.6), [0, 0, 0], { kind: "fixed" });
    // The distance at the start, the share of a circular orbit's speed, and the orbit's tilt.
    for (const [distance, share, tilt] of [[1.2, 1, 0], [-3, 0.9, 0.3], [4.2, 0.75, -0.6], [-5.2, 1, 0.1]] as const) {
      const speed = share * Math.sign(distance) * Math.sqrt(PULL / Math.abs(distance));
      const linearVelocity = [0, speed * Math.sin(tilt), -speed * Math.cos(tilt)] as const;
      addBody(world, Shape.sphere(0.18), [distance, 0, 0], { linearVelocity, mass: 1 });
    }
    return {
      beforeStep(world) {
        for (const planet of planets(world)) {
          const [x, y, z] = planet.position();
          const factor = (-PULL * planet.mass()) / Math.max(Math.hypot(x, y, z), 0.1) ** 3;
          planet.applyForce([factor * x, factor * y, factor * z]);
        }
      },
      potentialEnergy: (world) =>
        planets(world).reduce((sum, planet) => sum - (PULL * planet.mass()) / Math.hypot(...planet.position()), 0),
    };
  },
};
