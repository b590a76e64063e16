// A visitor's glTF file or snapshot, as a scene.

import { GltfScene, Snapshot } from "anyphys";

import type { Scene } from "./scene.ts";

const WATCH = "Drag a body, throw a ball, or show the contacts. The file never leaves this browser.";

/** Reads one scene file. The others are the buffers that a `.gltf` file refers to. */
export async function readScene(files: readonly File[]): Promise<Scene> {
  const main = files.find(({ name }) => /\.(gltf|glb)$/i.test(name)) ?? files[0];
  if (!main) throw new Error("no file was given");
  const bytes = new Uint8Array(await main.arrayBuffer());
  const scene = { name: "", title: main.name, camera: null };
  if (!/\.(gltf|glb)$/i.test(main.name)) {
    const snapshot = readSnapshot(bytes, main.name);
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
    isFitted: true,
    content: (world) => ({ warnings: world.importGltf(gltf).warnings }),
  };
}

function readSnapshot(bytes: Uint8Array, name: string): Snapshot {
  try {
    return Snapshot.fromBytes(bytes);
  } catch (cause) {
    if (!(cause instanceof Error) || !cause.message.includes("not an anyphys snapshot")) throw cause;
    const advice = /\.bin$/i.test(name) ? "If it is a glTF buffer, choose it together with its .gltf file" : "A glTF scene's name ends in .glb or .gltf";
    throw new Error(`${cause.message}. ${advice}.`, { cause });
  }
}
