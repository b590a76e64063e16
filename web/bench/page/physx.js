// The scene on `physx-js-webidl`, which has a later PhysX than anyphys.

import load from "../node_modules/physx-js-webidl/physx-js-webidl.mjs";
import { BOXES, DENSITY, DT, FLOOR, FRICTION, GRAVITY, HALF_BOX, writePose } from "./scene.js";

function makeScene(PhysX, physics) {
  const desc = new PhysX.PxSceneDesc(physics.getTolerancesScale());
  desc.gravity = new PhysX.PxVec3(0, GRAVITY, 0);
  desc.bounceThresholdVelocity = 1;
  desc.solverType = PhysX.PxSolverTypeEnum.eTGS;
  desc.cpuDispatcher = PhysX.DefaultCpuDispatcherCreate(0);
  desc.filterShader = PhysX.DefaultFilterShader();
  return physics.createScene(desc);
}

function makeWorld(PhysX, physics) {
  const scene = makeScene(PhysX, physics);
  const material = physics.createMaterial(FRICTION, FRICTION, 0);
  const box = (half) => {
    const shape = physics.createShape(new PhysX.PxBoxGeometry(...half), material);
    shape.setSimulationFilterData(new PhysX.PxFilterData(1, 1, 0, 0));
    return shape;
  };
  const pose = new PhysX.PxTransform(PhysX.PxIDENTITYEnum.PxIdentity);
  const at = (position) => {
    [pose.p.x, pose.p.y, pose.p.z] = position;
    return pose;
  };
  const floor = PhysX.CreateStaticFromShape(physics, at(FLOOR.position), box(FLOOR.halfExtents));
  scene.addActor(floor);
  const cube = box([HALF_BOX, HALF_BOX, HALF_BOX]);
  const bodies = BOXES.map((position) => {
    const body = PhysX.CreateDynamicFromShape(physics, at(position), cube, DENSITY);
    body.setAngularDamping(0);
    body.setSleepThreshold(0);
    body.setMaxDepenetrationVelocity(4);
    body.setSolverIterationCounts(12, 2);
    scene.addActor(body);
    return body;
  });

  const read = new Float32Array(7 * bodies.length);
  const poses = () => {
    bodies.forEach((body, index) => {
      const { p, q } = body.getGlobalPose();
      writePose(read, index, p, q);
    });
    return read;
  };
  const step = () => {
    scene.simulate(DT);
    scene.fetchResults(true);
  };
  return { step, poses, free: () => [scene, floor, ...bodies].forEach((made) => made.release()) };
}

export async function start() {
  const PhysX = await load();
  const version = PhysX.PHYSICS_VERSION;
  const foundation = PhysX.CreateFoundation(version, new PhysX.PxDefaultAllocator(), new PhysX.PxDefaultErrorCallback());
  const physics = PhysX.CreatePhysics(version, foundation, new PhysX.PxTolerancesScale());
  return () => makeWorld(PhysX, physics);
}
