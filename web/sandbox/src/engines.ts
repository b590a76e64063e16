// How each engine is named and marked, as in the command's reports.

export const ENGINES = ["jolt", "physx", "rapier"] as const;
export type EngineName = (typeof ENGINES)[number];

export interface EngineLook {
  title: string;
  color: string;
  /** The dashes of its line in a plot, in pixels, so that colour is not all that tells it apart. */
  dashes: number[];
}

export const LOOKS: Record<EngineName, EngineLook> = {
  jolt: { title: "Jolt", color: "#d95f1e", dashes: [] },
  rapier: { title: "Rapier", color: "#2775d1", dashes: [7, 4] },
  physx: { title: "PhysX", color: "#14926a", dashes: [2, 3] },
};
