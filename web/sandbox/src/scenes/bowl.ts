import { Shape, type Vec3 } from "anyphys";

import { type Scene, Z, addBody, addGround, turn } from "./scene.ts";

const SIDES = 16;
/** The radius and the height of each ring, in metres: out along the foot, up, and back down inside. */
const PROFILE = [[0, 0], [0.5, 0], [1.1, 0.7], [1, 0.7], [0.45, 0.1], [0, 0.1]] as const;

/** The profile, turned about Y. */
function lathe(): Shape {
  const vertices: Vec3[] = [];
  const triangles: [number, number, number][] = [];
  for (const [ring, [radius, height]] of PROFILE.entries()) {
    for (let side = 0; side < SIDES; side++) {
      const angle = (2 * Math.PI * side) / SIDES;
      vertices.push([radius * Math.cos(angle), height, radius * Math.sin(angle)]);
      const [here, next] = [ring * SIDES + side, ring * SIDES + ((side + 1) % SIDES)];
      if (ring > 0) triangles.push([here - SIDES, here, next], [here - SIDES, next, next - SIDES]);
    }
  }
  return Shape.triangleMesh(vertices, triangles);
}

export const bowl: Scene = {
  name: "bowl",
  title: "Bowl",
  watch: [
    "A bowl of triangles drops, rocks, and catches three balls.",
    "Not every engine can move a mesh. One that lacks a feature says so and runs nothing in its place.",
  ],
  needs: ["dynamic_meshes"],
  camera: { target: [0, 0.8, 0], radius: 2, heading: 0.3, elevation: 0.4 },
  content(world) {
    addGround(world);
    addBody(world, lathe(), [0, 0.5, 0], { rotation: turn(Z, 0.25), mass: 20 });
    for (const at of [-1, 0, 1]) addBody(world, Shape.sphere(0.15), [0.3 * at, 2 + 0.4 * at, 0.1], { mass: 2 });
    return undefined;
  },
};
