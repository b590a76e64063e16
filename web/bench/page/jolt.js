// The scene on the single-threaded build of `jolt-physics`.

import load from "../node_modules/jolt-physics/dist/jolt-physics.wasm.js";
import { BOXES, DT, FLOOR, FRICTION, HALF_BOX } from "./scene.js";

const [FIXED, MOVING] = [0, 1];
const CONVEX_RADIUS = 0.005;

function makeInterface(Jolt) {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  const trees = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [FIXED, MOVING]) {
    pairs.EnableCollision(MOVING, layer);
    trees.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  }
  const settings = new Jolt.JoltSettings();
  settings.mMaxBodies = 2048;
  settings.mMaxBodyPairs = 16384;
  settings.mMaxContactConstraints = 8192;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2);
  const jolt = new Jolt.JoltInterface(settings);
  Jolt.destroy(settings);
  return jolt;
}

function makeWorld(Jolt) {
  const jolt = makeInterface(Jolt);
  const system = jolt.GetPhysicsSystem();
  const solver = system.GetPhysicsSettings();
  solver.mPenetrationSlop = 0.001;
  system.SetPhysicsSettings(solver);

  const bodyInterface = system.GetBodyInterfaceNoLock();
  const box = (half) => new Jolt.BoxShape(new Jolt.Vec3(...half), CONVEX_RADIUS);
  const add = (shape, position, motion, layer) => {
    const at = new Jolt.RVec3(...position);
    const settings = new Jolt.BodyCreationSettings(shape, at, Jolt.Quat.prototype.sIdentity(), motion, layer);
    settings.mFriction = FRICTION;
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mAllowSleeping = false;
    const body = bodyInterface.CreateBody(settings);
    bodyInterface.AddBody(body.GetID(), Jolt.EActivation_Activate);
    [at, settings].forEach((made) => Jolt.destroy(made));
    return body;
  };
  add(box(FLOOR.halfExtents), FLOOR.position, Jolt.EMotionType_Static, FIXED);
  const cube = box([HALF_BOX, HALF_BOX, HALF_BOX]);
  const bodies = BOXES.map((position) => add(cube, position, Jolt.EMotionType_Dynamic, MOVING));
  system.OptimizeBroadPhase();

  const read = new Float32Array(7 * bodies.length);
  const poses = () => {
    bodies.forEach((body, index) => {
      const [position, rotation, at] = [body.GetPosition(), body.GetRotation(), 7 * index];
      read[at] = position.GetX();
      read[at + 1] = position.GetY();
      read[at + 2] = position.GetZ();
      read[at + 3] = rotation.GetX();
      read[at + 4] = rotation.GetY();
      read[at + 5] = rotation.GetZ();
      read[at + 6] = rotation.GetW();
    });
    return read;
  };
  return { step: () => jolt.Step(DT, 1), poses, free: () => Jolt.destroy(jolt) };
}

export async function start() {
  const Jolt = await load();
  return () => makeWorld(Jolt);
}
