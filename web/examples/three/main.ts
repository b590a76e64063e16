// The keys, the camera and the game loop. To change the engine, change "anyphys/jolt" here and in yard.ts.

import { FixedTimestep, World, init } from "anyphys/jolt";
import { DebugLines } from "anyphys/three";
import * as THREE from "three";

import { Yard } from "./yard.js";

await init();
const world = new World();
const clock = new FixedTimestep(1 / 60);
const yard = new Yard(world, clock);
const { scene, sync, walker, car, character, vehicle } = yard;
const lines = new DebugLines();
lines.visible = false;
scene.add(lines);

const held = new Set<string>();
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("keydown", ({ code, repeat }) => {
  held.add(code);
  if (code === "KeyG" && !repeat) lines.visible = !lines.visible;
  if (code === "KeyE" && !repeat) {
    walker.visible = !walker.visible;
    character.setPosition(car.localToWorld(new THREE.Vector3(2, 0.5, 0)));
    character.setEnabled(walker.visible);
  }
});

function steer(): void {
  const axis = (more: string, less: string): number => Number(held.has(more)) - Number(held.has(less));
  const [right, forward] = [axis("KeyD", "KeyA"), axis("KeyW", "KeyS")];
  if (walker.visible) {
    vehicle.setInput({ handbrake: 1 });
    character.setDesiredVelocity(new THREE.Vector3(right, 0, -forward).setLength(5));
    if (held.has("Space") && character.isGrounded()) character.jump(5);
  } else {
    vehicle.setInput({ throttle: forward, steering: right, handbrake: Number(held.has("Space")) });
  }
}

const renderer = new THREE.WebGLRenderer({ antialias: true });
const camera = new THREE.PerspectiveCamera();
function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
resize();
addEventListener("resize", resize);
document.body.append(renderer.domElement);

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  steer();
  clock.addTime(timer.update().getDelta());
  while (clock.step(world));
  sync.update();
  if (lines.visible) lines.update(world);

  const { position } = walker.visible ? walker : car;
  camera.position.set(0, 5, 10).add(position);
  camera.lookAt(position.x, position.y + 1.5, position.z);
  renderer.render(scene, camera);
});

// For the browser's console.
Object.assign(globalThis, { yard });
