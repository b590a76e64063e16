// Only compiled: each marked line must be a type error, and no other.

import { type BodyId, type ColliderId, type QueryFilter, PhysicsError, Shape, World } from "anyphys/rapier";

export function typed(world: World, body: BodyId, collider: ColliderId, filter: QueryFilter): unknown[] {
  const { events, moved } = world.step(1 / 60);
  const seen: unknown[] = [world.poses(moved.bodies), world.castRay({ origin: [0, 1, 0], direction: [0, -1, 0], maxDistance: 1 }, filter)];
  for (const id of moved.bodies) seen.push(world.body(id));
  for (const event of events) {
    if (event.type === "contactBegan") seen.push(event.approachSpeed);
    // @ts-expect-error Only a contact has an approach speed.
    if (event.type === "slept") seen.push(event.approachSpeed);
  }
  world.createBody(world.body(body).desc());

  // @ts-expect-error An id of another kind.
  world.body(collider);
  // @ts-expect-error A bare number is no id.
  world.body(1);
  // @ts-expect-error A misspelt field.
  world.createBody({ postion: [0, 0, 0] });
  // @ts-expect-error A collider needs a shape.
  world.createCollider(body, {});
  // @ts-expect-error A vector has three numbers.
  Shape.cuboid([1, 1]);
  // @ts-expect-error There is no such engine.
  World.withEngine("havok");
  return seen;
}

export function vectors(world: World, body: BodyId, list: number[], floats: Float32Array): unknown[] {
  class Point {
    x = 0;
    y = 0;
    z = 0;
  }
  for (const position of [new Point(), { x: 1, y: 2, z: 3 }, list, floats]) {
    world.createBody({ position });
    world.body(body).setTarget({ position });
    world.castRay({ origin: position, direction: position, maxDistance: 1 });
  }
  world.createCollider(body, Shape.sphere(1));
  // @ts-expect-error A rotation has a `w`.
  world.body(body).setRotation(new Point());
  return [world.body(body).position(new Point()).x, world.body(body).position()[0], world.poses([body], floats).length];
}

export function isStale(error: unknown): boolean {
  return error instanceof PhysicsError && error.code === "invalid_id";
}
