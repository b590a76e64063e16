import { dropOnEach } from "./drop.js";

const ENTRIES = {
  all: () => import("anyphys"),
  jolt: () => import("anyphys/jolt"),
  physx: () => import("anyphys/physx"),
  rapier: () => import("anyphys/rapier"),
  "jolt-lean": () => import("anyphys/jolt-lean"),
  "physx-lean": () => import("anyphys/physx-lean"),
  "rapier-lean": () => import("anyphys/rapier-lean"),
};

export type EntryName = keyof typeof ENTRIES;

export async function drop(entry: EntryName): Promise<Record<string, number>> {
  return dropOnEach(await ENTRIES[entry]());
}
