import assert from "node:assert/strict";

import * as THREE from "three";

import { FixedTimestep, Shape, VehicleDesc } from "../pkg/all/index.js";
import { DebugLines, Sync, convexHullOf, poseOf, triangleMeshOf, trianglesOf } from "../pkg/three/index.js";
import { DT, addCube, near, onEachEngine, run } from "./support/engines.js";

const { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, Vector3 } = THREE;

/** A box in a parent, both turned and scaled by these factors. */
function nestedBox(geometry, outer, inner) {
  const [parent, mesh] = [new Group(), new Mesh(geometry)];
  parent.position.set(3, 5, -2);
  parent.rotation.set(0.3, 0.9, -0.4);
  parent.scale.set(...outer);
  mesh.position.set(0.5, 0.2, 0);
  mesh.rotation.set(-0.7, 0.1, 0.2);
  mesh.scale.set(...inner);
  parent.add(mesh);
  return mesh;
}

const SCALES = [
  [[1, 1, 1], [1, 2, 3]],
  [[2, 2, 2], [1, 1, -3]],
  [[2, -2, 2], [1, 2, 1]],
  [[-1, 1, 1], [-1, 2, 1]],
];

onEachEngine("a mesh's shape is what three.js draws, and faces out", (world) => {
  for (const geometry of [new BoxGeometry(), new BoxGeometry().toNonIndexed()]) {
    for (const [outer, inner] of SCALES) {
      const mesh = nestedBox(geometry, outer, inner);
      const body = world.createBody({ kind: "fixed", ...poseOf(mesh), colliders: [{ shape: triangleMeshOf(Shape, mesh) }] });
      const origin = mesh.getWorldPosition(new Vector3()).add({ x: 0.1, y: 20, z: 0.1 });
      const direction = new Vector3(0, -1, 0);
      const [drawn] = new THREE.Raycaster(origin, direction).intersectObject(mesh);
      near(world.castRay({ origin, direction, maxDistance: 50 }).point, drawn.point, 1e-4);
      world.removeBody(body);

      const volume = Math.abs([...outer, ...inner].reduce((product, factor) => product * factor));
      near(convexHullOf(Shape, mesh).volume(), volume, 1e-3 * volume);
      // The volume under the triangles is positive only if they face out.
      const { vertices, triangles } = trianglesOf(mesh);
      const corner = (at) => new Vector3().fromArray(vertices, 3 * triangles[at]);
      let enclosed = 0;
      for (let at = 0; at < triangles.length; at += 3) enclosed += corner(at).dot(corner(at + 1).cross(corner(at + 2))) / 6;
      near(enclosed, volume, 1e-3 * volume);
    }
  }
});

onEachEngine("every instance counts, and nothing to draw is an error", () => {
  const posts = new InstancedMesh(new BoxGeometry(), undefined, 2);
  posts.setMatrixAt(1, new Matrix4().makeTranslation(4, 0, 0));
  near(convexHullOf(Shape, new Group().add(posts)).volume(), 5, 1e-3);
  assert.throws(() => triangleMeshOf(Shape, new Group()), /Group has no triangles/);
});

onEachEngine("an object moves as one with its body, under any parent", (world) => {
  for (const [outer, inner] of SCALES) {
    const mesh = nestedBox(new BoxGeometry(), outer, inner);
    const body = world.body(world.createBody({ ...poseOf(mesh), angularVelocity: [1, 2, 3], colliders: [{ shape: Shape.sphere(0.1) }] }));
    const frame = () => new Matrix4().fromArray(world.matrices([body.id()]));
    const corner = () => mesh.localToWorld(new Vector3(0.5, 0.5, 0.5)).applyMatrix4(frame().invert());
    const before = corner();
    const sync = new Sync(world);
    sync.body(mesh, body.id());
    run(world, 0.4);
    sync.update();
    near(corner(), before, 1e-4);
  }
});

onEachEngine("instances, characters and wheels are drawn between steps", (world) => {
  const clock = new FixedTimestep(DT);
  const sync = new Sync(world, clock);
  const crates = new InstancedMesh(new BoxGeometry(), undefined, 4);
  crates.position.set(10, 0, 0);
  const bodies = [addCube(world, [0, 9, 0], { gravityScale: 0, linearVelocity: [6, 0, 0] })];
  const character = world.createCharacter({ position: [20, 0, 0] });
  const vehicle = world.vehicle(world.createVehicle({ ...VehicleDesc.car(), position: [0, 0, 20] }));
  const [walker, car, wheel] = [new Group(), new Group(), new Group()];
  car.add(wheel);
  sync.instances(crates, bodies);
  sync.character(walker, character);
  sync.vehicle(car, vehicle.id(), [wheel]);
  bodies.push(addCube(world, [0, 20, 0], { gravityScale: 0 }));
  clock.addTime(1.5 * DT);
  clock.step(world);
  sync.update();

  assert.equal(crates.count, 2);
  near(crates.instanceMatrix.array.subarray(12, 15), [6 * DT * 0.5 - 10, 9, 0], 1e-4);
  near(walker.position, [20, 0, 0], 0.03);
  near(car.position, [0, 0, 20], 0.01);
  near(wheel.position, vehicle.wheel(0).localPose.position, 1e-4);
  sync.remove(walker);
  world.removeCharacter(character);
  sync.update();
});

onEachEngine("debug lines follow the world as it grows and shrinks", (world) => {
  const lines = new DebugLines();
  const edges = () => {
    lines.update(world, { shapes: true });
    return lines.geometry.drawRange.count / 2;
  };
  assert.equal(edges(), 12);
  const cubes = [2, 4, 6].map((x) => addCube(world, [x, 5, 0]));
  assert.equal(edges(), 48);
  world.removeBodies(cubes);
  assert.equal(edges(), 12);
});
