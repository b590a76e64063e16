// The scene on `@dimforge/rapier3d-simd-compat`. It can set only the contact stiffness between
// dynamic bodies, so the floor is a little softer than under anyphys.

import * as Rapier from "../node_modules/@dimforge/rapier3d-simd-compat/dist/rapier.mjs";
import { BOXES, DENSITY, DT, FLOOR, FRICTION, GRAVITY, HALF_BOX, writePose } from "./scene.js";

const { ColliderDesc, RigidBodyDesc } = Rapier;

function makeWorld() {
  const world = new Rapier.World({ x: 0, y: GRAVITY, z: 0 });
  world.integrationParameters.dt = DT;
  world.integrationParameters.contact_natural_frequency = 40;
  const add = (desc, position, half) => {
    const body = world.createRigidBody(desc.setTranslation(...position));
    world.createCollider(ColliderDesc.cuboid(...half).setDensity(DENSITY).setFriction(FRICTION), body);
    return body;
  };
  add(RigidBodyDesc.fixed(), FLOOR.position, FLOOR.halfExtents);
  const bodies = BOXES.map((at) => add(RigidBodyDesc.dynamic().setCanSleep(false), at, [HALF_BOX, HALF_BOX, HALF_BOX]));

  const read = new Float32Array(7 * bodies.length);
  const [position, rotation] = [bodies[0].translation(), bodies[0].rotation()];
  const poses = () => {
    bodies.forEach((body, index) => writePose(read, index, body.translation(position), body.rotation(rotation)));
    return read;
  };
  return { step: () => world.step(), poses, free: () => world.free() };
}

export async function start() {
  await Rapier.init();
  return makeWorld;
}
