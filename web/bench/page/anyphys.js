// The scene on anyphys, with every default.

import { BOXES, DT, FLOOR, HALF_BOX } from "./scene.js";

export async function start(engine) {
  const { Shape, World, init } = await import(`/pkg/${engine}/index.js`);
  await init();
  const [slab, box] = [FLOOR.halfExtents, [HALF_BOX, HALF_BOX, HALF_BOX]].map((half) => Shape.cuboid(half));
  return () => {
    const world = new World({ maxBodies: 2048, maxContacts: 8192 });
    world.createBody({ kind: "fixed", position: FLOOR.position, colliders: [{ shape: slab }] });
    const descs = BOXES.map((position) => ({ position, canSleep: false, colliders: [{ shape: box }] }));
    const ids = Float64Array.from(world.createBodies(descs));
    return { step: () => world.step(DT), poses: () => world.poses(ids), free: () => world.free() };
  };
}
