// A visitor's glTF file or snapshot, as a scene.

import { type Bounds, GltfScene, Snapshot, type World } from "anyphys";
import { Box3, Vector3 } from "three";

import type { Scene, Viewpoint } from "./scene.ts";

const WATCH = "Drag a body, throw a ball, or show the contacts. The file never leaves this browser.";

/** Reads one scene file. The others are the buffers that a `.gltf` file refers to. */
export async function readScene(files: readonly File[]): Promise<Scene> {
  const main = files.find(({ name }) => /\.(gltf|glb)$/i.test(name)) ?? files[0];
  if (!main) throw new Error("no file was given");
  const bytes = new Uint8Array(await main.arrayBuffer());
  const scene = { name: "", title: main.name, camera: null };
  if (!/\.(gltf|glb)$/i.test(main.name)) {
    const snapshot = Snapshot.fromBytes(bytes);
    const watch = [`${main.name}, a snapshot, goes on from the moment when it was taken.`, WATCH] as const;
    return { ...scene, watch, needs: snapshot.capabilities(), world: snapshot.desc(), content: snapshot };
  }
  const others = files.filter((file) => file !== main);
  const read = async (file: File): Promise<[string, Uint8Array]> => [file.name, new Uint8Array(await file.arrayBuffer())];
  const gltf = GltfScene.fromBytesWithFiles(bytes, Object.fromEntries(await Promise.all(others.map(read))));
  return {
    ...scene,
    watch: [`${main.name}, a glTF scene, drawn by its colliders.`, WATCH],
    // The import approximates what it can, and its error names what it cannot.
    needs: [],
    content: (world) => ({ notes: world.importGltf(gltf).warnings }),
  };
}

/** A view of what can move in `world`, or of all of it if nothing can. */
export function viewpointOf(world: World): Viewpoint {
  const angles = { heading: world.desc().planar ? 0 : 0.5, elevation: world.desc().planar ? 0 : 0.35 };
  if (world.vehicleCount() + world.characterCount() > 0) return { target: [0, 1, 0], radius: 6, ...angles };
  const bodies = world.bodies();
  const moving = [...bodies.filter((body) => body.kind() !== "fixed"), ...world.softBodies()];
  const all = (moving.length > 0 ? moving : bodies).map((body) => body.bounds());
  const box = new Box3();
  // A plane's bounds are as large as the world.
  const isSmall = (bounds: Bounds | null): bounds is Bounds => bounds !== null && Math.hypot(...bounds.max) < 1e4;
  for (const { min, max } of all.filter(isSmall)) box.union(new Box3(new Vector3(...min), new Vector3(...max)));
  const radius = box.getSize(new Vector3()).length();
  // Low in the scene, since things fall.
  const target = box.getCenter(new Vector3()).addScaledVector(new Vector3(0, -1, 0), radius / 4);
  return { target: target.toArray(), radius: radius > 0 ? radius * 1.2 : 5, ...angles };
}
