import assert from "node:assert/strict";
import { test } from "node:test";

const LEFT_OUT = [
  ...["Checkpoint", "DeltaReceiver", "DeltaSender", "GltfScene", "PoseHistory", "Replay", "Snapshot"],
  ...["SoftAnchor", "SoftBody", "SoftBodyDesc", "SoftMesh"],
  ...["Articulation", "ArticulationDesc", "RagdollDesc", "Vehicle", "VehicleDesc", "VehicleEngine", "VehicleKind"],
  ...["Field", "FieldDesc", "Terrain", "TerrainDesc", "Water", "WaterDesc"],
];
const LEFT_OUT_OF_WORLD = [
  ...["checkpoint", "restore", "resynchronize", "snapshot", "stateHash", "importGltf", "debugLines"],
  ...["isRecording", "startRecording", "stopRecording", "takeRecorded"],
  ...["createSoftBody", "removeSoftBody", "softBodies", "softBody", "softBodyCount"],
  ...["articulation", "articulationCount", "articulationOf", "articulations", "createArticulation", "removeArticulation"],
  ...["animateRagdoll", "createRagdoll", "driveRagdoll", "driveRagdollTo", "placeRagdoll", "readRagdoll"],
  ...["relaxRagdoll", "releaseRagdoll", "removeRagdoll"],
  ...["createVehicle", "removeVehicle", "vehicle", "vehicleCount", "vehicleOf", "vehicles"],
  ...["createField", "explode", "field", "fields", "removeField", "windAt"],
  ...["createTerrain", "removeTerrain", "terrain", "terrains"],
  ...["createWater", "removeWater", "submersion", "water", "waterAt", "waters"],
];

function missing(from, to) {
  return Object.getOwnPropertyNames(from).filter((name) => !Object.hasOwn(to, name)).sort();
}

/** A pendulum and a character beside falling crates, and a ray at the end. */
function play({ Shape, World }) {
  const world = new World();
  world.createBody({ kind: "fixed", position: [0, -0.5, 0], colliders: [{ shape: Shape.cuboid([50, 0.5, 50]) }] });
  const colliders = [{ shape: Shape.cuboid([0.5, 0.5, 0.5]) }];
  const crates = [1, 2.5, 4].map((y) => world.createBody({ position: [0.1 * y, y, 0], colliders }));
  world.createJoint({ second: world.createBody({ position: [10, 5, 0], colliders }), kind: "point", anchor: [12, 5, 0] });
  const character = world.character(world.createCharacter({ position: [-10, 1, 0] }));
  for (let step = 0; step < 120; step++) world.step(1 / 60);
  const hit = world.castRay({ origin: [0.3, 10, 0], direction: [0, -1, 0], maxDistance: 20 });
  const found = { poses: [...world.poses([...world.bodies()].map((body) => body.id()))], feet: character.position(), distance: hit.distance };
  assert.equal(hit.target.body, crates[2]);
  world.free();
  return found;
}

for (const engine of ["jolt", "physx", "rapier"]) {
  const [whole, lean] = await Promise.all([engine, `${engine}-lean`].map((entry) => import(`../pkg/${entry}/index.js`)));
  await Promise.all([whole.init(), lean.init()]);

  test(`a lean entry lacks only what the manual says (${engine})`, () => {
    assert.deepEqual(missing(whole, lean), LEFT_OUT.toSorted());
    assert.deepEqual(missing(whole.World.prototype, lean.World.prototype), LEFT_OUT_OF_WORLD.toSorted());
    assert.deepEqual(missing(whole.Shape, lean.Shape), ["convexDecomposition"]);
  });

  test(`a lean entry gives the numbers of the whole one (${engine})`, () => {
    assert.deepEqual(play(lean), play(whole));
  });
}
