import { Shape } from "anyphys";
import { Vector3 } from "three";

import { type Scene, addBody, seededRandom } from "./scene.ts";

/** In metres, and in m/s² on the surface. */
const [RADIUS, GRAVITY] = [5, 9.81];
const MOON_ORBIT = 10;

export const planet: Scene = {
  name: "planet",
  title: "Small planet",
  watch: [
    "Walk round the planet, and jump. The character's up follows gravity.",
    "The crates land on every side and sleep there, while the moon keeps its circle.",
  ],
  needs: ["fields", "characters"],
  camera: { target: [0, -2, 0], radius: 10, heading: 0, elevation: 0.4 },
  world: { gravity: [0, 0, 0] },
  content(world) {
    addBody(world, Shape.sphere(RADIUS), [0, 0, 0], { kind: "fixed" });
    world.createField({ kind: { pointGravity: { strength: GRAVITY, radius: RADIUS, falloff: 2 } } });
    const [crate, random] = [Shape.cuboid([0.3, 0.3, 0.3]), seededRandom()];
    for (let count = 0; count < 24; count++) {
      const place = new Vector3(random(), 0.8 * random() - 0.1, random()).setLength(RADIUS + 1 + 0.1 * count);
      addBody(world, crate, place.toArray(), { mass: 12 });
    }
    const speed = RADIUS * Math.sqrt(GRAVITY / MOON_ORBIT);
    addBody(world, Shape.sphere(0.7), [MOON_ORBIT, 0, 0], { linearVelocity: [0, 0, -speed] });
    world.createCharacter({ position: [0, RADIUS, 0], turnsWithGravity: true });
    return {
      potentialEnergy(world) {
        const bodies = world.bodies().filter((body) => body.kind() === "dynamic");
        return bodies.reduce((sum, body) => sum - (body.mass() * GRAVITY * RADIUS ** 2) / Math.hypot(...body.position()), 0);
      },
    };
  },
};
