// Times what a game calls every frame, on `anyphys/rapier` and on `@dimforge/rapier3d-compat`, in turns.

import * as Peer from "../node_modules/@dimforge/rapier3d-compat/dist/rapier.mjs";
import { DT, GRAVITY } from "./scene.js";
import { median } from "./statistics.js";

const COUNT = 500;
const [WARM_UP, SAMPLES] = [200, 200];
const PLACES = Array.from({ length: COUNT }, (_, index) => ({ x: 2 * (index % 25), y: 0.5, z: 2 * Math.floor(index / 25) }));
const [DOWN, NUDGE, UNTURNED] = [{ x: 0, y: -1, z: 0 }, { x: 0, y: -0.001, z: 0 }, { x: 0, y: 0, z: 0, w: 1 }];
const above = (height) => PLACES.map((place) => ({ ...place, y: height }));

/** Each side gives the same jobs, each of which makes `COUNT` calls. */
function ours({ Shape, World }) {
  const shape = Shape.cuboid([0.5, 0.5, 0.5]);
  const scene = (withEvents) => {
    const world = new World();
    world.createBody({ kind: "fixed", position: [0, -1, 0], colliders: [{ shape: Shape.cuboid([99, 1, 99]) }] });
    const colliders = [{ shape, contactEvents: withEvents, persistedEvents: withEvents }];
    const bodies = PLACES.map((position) => world.body(world.createBody({ position, canSleep: false, colliders })));
    return { world, bodies };
  };
  const [{ world, bodies }, quiet, loud] = [scene(false), scene(false), scene(true)];
  const kinematic = (position) => world.body(world.createBody({ kind: "kinematic", position, colliders: [{ shape }] }));
  const movers = above(9).map(kinematic);
  const targets = above(9.1).map((position) => ({ position, rotation: UNTURNED }));
  const rays = above(5).map((origin) => ({ origin, direction: DOWN, maxDistance: 10 }));
  const [position, rotation] = [{ ...NUDGE }, { ...NUDGE, w: 0.5 }];
  return {
    between: () => world.step(DT),
    "position and rotation": () => bodies.forEach((body) => body.position() && body.rotation()),
    "the same, into targets": () => bodies.forEach((body) => body.position(position) && body.rotation(rotation)),
    "an impulse": () => bodies.forEach((body) => body.applyImpulse(NUDGE)),
    "a ray": () => rays.forEach((ray) => check(world.castRay(ray))),
    "a kinematic target": () => movers.forEach((body, index) => body.setTarget(targets[index])),
    "a step": () => quiet.world.step(DT),
    "a step with contact events": () => check(loud.world.step(DT).events.length === COUNT),
  };
}

function theirs() {
  const { ColliderDesc, Ray, RigidBodyDesc } = Peer;
  const world = new Peer.World({ x: 0, y: GRAVITY, z: 0 });
  world.createCollider(ColliderDesc.cuboid(99, 1, 99).setTranslation(0, -1, 0));
  const add = (desc) => ({ x, y, z }) => {
    const body = world.createRigidBody(desc.setTranslation(x, y, z));
    world.createCollider(ColliderDesc.cuboid(0.5, 0.5, 0.5).setDensity(1000), body);
    return body;
  };
  const bodies = PLACES.map(add(RigidBodyDesc.dynamic().setCanSleep(false)));
  const [movers, targets] = [above(9).map(add(RigidBodyDesc.kinematicPositionBased())), above(9.1)];
  const rays = above(5).map((origin) => new Ray(origin, DOWN));
  const [position, rotation] = [{ ...NUDGE }, { ...NUDGE, w: 0.5 }];
  return {
    between: () => world.step(),
    "position and rotation": () => bodies.forEach((body) => body.translation() && body.rotation()),
    "the same, into targets": () => bodies.forEach((body) => body.translation(position) && body.rotation(rotation)),
    "an impulse": () => bodies.forEach((body) => body.applyImpulse(NUDGE, true)),
    "a ray": () => rays.forEach((ray) => check(world.castRayAndGetNormal(ray, 10, true))),
    "a kinematic target": () => movers.forEach((body, index) => {
      body.setNextKinematicTranslation(targets[index]);
      body.setNextKinematicRotation(UNTURNED);
    }),
  };
}

function check(result) {
  if (!result) throw new Error("a ray missed or an event is lacking, so the scene is not as meant");
}

/** `heapUsed` gives the bytes in use on the JavaScript heap. Times are medians for `COUNT` calls. */
export async function measureCalls(entry, heapUsed) {
  await Promise.all([entry.init(), Peer.init()]);
  const sides = [ours(entry), theirs()];
  const jobs = Object.keys(sides[0]).slice(1);
  const samples = jobs.map(() => sides.map(() => ({ times: [], bytes: [] })));
  const overhead = median(Array.from({ length: 99 }, () => -(heapUsed() - heapUsed())));
  for (let sample = -WARM_UP; sample < SAMPLES; sample++) {
    for (const place of sample % 2 ? [0, 1] : [1, 0]) {
      sides[place].between();
      jobs.forEach((job, index) => {
        const [used, start] = [heapUsed(), performance.now()];
        sides[place][job]?.();
        const [time, bytes] = [performance.now() - start, heapUsed() - used - overhead];
        if (sample < 0 || !sides[place][job]) return;
        samples[index][place].times.push(time);
        // Less means that the collector ran.
        if (bytes >= 0) samples[index][place].bytes.push(bytes / COUNT);
      });
    }
    await new Promise((resume) => setTimeout(resume));
  }
  return jobs.map((job, index) => {
    const [own, peer] = samples[index];
    const ratio = median(peer.times.map((time, sample) => own.times[sample] / time));
    return { job, ms: median(own.times), peer_ms: median(peer.times), ratio, bytes: median(own.bytes), peer_bytes: median(peer.bytes) };
  });
}
