// Where the camera goes for a visitor's file.

import type { Bounds, World } from "anyphys";
import { Box3, Vector3 } from "three";

import type { Viewpoint } from "./scene.ts";

/** How many of the moving things are followed down to the ground. */
const PROBES = 200;
/** What is larger, in metres, is a plane or a backdrop. */
const VAST = 5000;

/** A view of what can move in `world` and of where it will land, or of all of it if nothing lands. */
export function viewpointOf(world: World): Viewpoint {
  const angles = { heading: world.desc().planar ? 0 : 0.5, elevation: world.desc().planar ? 0 : 0.35 };
  if (world.vehicleCount() + world.characterCount() > 0) return { target: [0, 1, 0], radius: 6, ...angles };
  const bodies = world.bodies().filter((body) => body.isEnabled());
  const moving = boxesOf([...bodies.filter((body) => body.kind() !== "fixed"), ...world.softBodies()]);
  const landings = moving.filter((_, index) => index % Math.ceil(moving.length / PROBES) === 0).flatMap((box) => landing(world, box) ?? []);
  const all = new Box3();
  for (const box of [...moving, ...(landings.length > 0 ? landings : boxesOf(bodies))]) all.union(box);
  // With no ground below, as in a level of planes alone.
  if (all.isEmpty()) all.expandByPoint(new Vector3(...(bodies[0]?.position() ?? [0, 0, 0]))).expandByScalar(3);
  return { target: all.getCenter(new Vector3()).toArray(), radius: Math.max(0.6 * all.getSize(new Vector3()).length(), 0.01), ...angles };
}

function boxesOf(things: readonly { bounds: () => Bounds | null }[]): Box3[] {
  const boxes = things.flatMap((thing) => thing.bounds() ?? []).map(({ min, max }) => new Box3(new Vector3(...min), new Vector3(...max)));
  return boxes.filter(({ min, max }) => min.distanceTo(max) < VAST);
}

/** The ground under `box`, with room for it to tumble. */
function landing(world: World, box: Box3): Box3 | null {
  const direction = new Vector3(...world.gravity());
  if (direction.lengthSq() === 0) return null;
  const hit = world.castRay({ origin: box.getCenter(new Vector3()), direction, maxDistance: VAST }, { kinds: ["fixed", "kinematic"] });
  if (!hit) return null;
  const size = box.getSize(new Vector3()).length();
  return new Box3().setFromCenterAndSize(new Vector3(...hit.point), new Vector3(1.5 * size, 0.3 * size, 1.5 * size));
}
