// Holding a body or a soft body's vertex.

import { type Hit, JointDesc, Pose, type Vec3, type World } from "anyphys";
import { Vector3 } from "three";

/** What to hold, by its place in the world's lists, so that every pane can hold the same. */
export type Handle = { body: number; localPoint: Vec3 } | { softBody: number; vertex: number };

export interface Hold {
  /** Where it was picked up, in world space. */
  start: Vector3;
  moveTo: (target: Vec3) => void;
  /** The point that is held, in world space. */
  point: () => Vec3;
  release: () => void;
}

/** The most that a hold accelerates its body, in m/s². It lifts a ragdoll by a hand. */
const STRENGTH = 600;

/** None for what cannot be moved. */
export function handleOf(world: World, { target, point }: Pick<Hit, "target" | "point">): Handle | null {
  if (target.type === "collider") {
    const body = world.body(target.body);
    if (body.kind() !== "dynamic") return null;
    const index = world.bodies().findIndex((other) => other.id() === target.body);
    return { body: index, localPoint: Pose.inverseTransformPoint(body.pose(), point) };
  }
  if (target.type !== "softBody") return null;
  const body = world.softBody(target.softBody);
  const [positions, wanted, place] = [body.vertexPositions(), new Vector3(...point), new Vector3()];
  const anchored = new Set(body.anchors().map(({ vertex }) => vertex));
  let [vertex, least] = [-1, Infinity];
  for (let candidate = 0; 3 * candidate < positions.length; candidate++) {
    const distance = place.fromArray(positions, 3 * candidate).distanceTo(wanted);
    if (distance < least && !anchored.has(candidate)) [vertex, least] = [candidate, distance];
  }
  const softBody = world.softBodies().findIndex((other) => other.id() === target.softBody);
  return vertex < 0 ? null : { softBody, vertex };
}

export function takeHold(world: World, handle: Handle): Hold | null {
  if ("softBody" in handle) {
    const body = world.softBodies()[handle.softBody];
    if (!body?.isEnabled()) return null;
    const point = (): Vec3 => new Vector3().fromArray(body.vertexPositions(), 3 * handle.vertex).toArray();
    body.pin(handle.vertex);
    return {
      start: new Vector3(...point()),
      moveTo: (target) => { body.movePin(handle.vertex, target); },
      point,
      release: () => { body.release(handle.vertex); },
    };
  }
  const body = world.bodies()[handle.body];
  if (!body?.isEnabled()) return null;
  const point = (): Vec3 => Pose.transformPoint(body.pose(), handle.localPoint);
  const joint = world.createJoint(JointDesc.grab(body.id(), point(), { maxForce: STRENGTH * body.mass() }));
  return {
    start: new Vector3(...point()),
    moveTo: (target) => { world.joint(joint).setTarget(target); },
    point,
    release: () => { world.removeJoint(joint); },
  };
}
