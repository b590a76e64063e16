// What the visitor does to the worlds: grab, throw, and pick a contact. Each happens in every pane.

import type { Contact, Hit, QueryFilter, World } from "anyphys";
import { Plane, type Ray, Raycaster, Vector2, Vector3 } from "three";

import { type Handle, handleOf } from "../simulation/hold.ts";
import type { Pair } from "../simulation/run.ts";
import type { Sandbox } from "../simulation/sandbox.ts";
import type { Stage, Viewport } from "../view/stage.ts";

/** How near a click must be to a contact point, in pixels. */
const PICKING_RADIUS = 12;
/** A press that moves further than this many pixels is a drag. */
const CLICK_SLACK = 4;
const MIDDLE = new Vector2();

export class Hands {
  /** Where the pointer is on the page, while it is over the stage. */
  private pointer: Vector2 | null = null;
  private drag: { run: Viewport["run"]; plane: Plane; start: Vector3 } | null = null;
  /** The contact under a press, which is watched if that ends as a click. */
  private pressed: { pair: Pair; at: Vector2 } | null = null;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly stage: Stage,
    private readonly changed: () => void,
  ) {
    const { element } = stage;
    // While capturing, so that the camera's controls do not see a press on a body.
    element.addEventListener("pointerdown", (event) => { this.press(event); }, { capture: true });
    element.addEventListener("pointermove", (event) => { this.move(event); });
    element.addEventListener("pointerup", () => { this.lift(); });
    element.addEventListener("pointerleave", () => (this.pointer = null));
    element.addEventListener("lostpointercapture", () => { if (this.drag) this.release(); });
  }

  get isHolding(): boolean {
    return this.sandbox.runs.some(({ hold }) => hold);
  }

  /** Lets go, or else takes the body nearest to the middle of the view. */
  toggleHold(): void {
    const [viewport] = this.stage.viewports();
    if (this.isHolding || !viewport) {
      this.release();
      return;
    }
    const middle = this.stage.controls.target.clone().add(viewport.picture.focus);
    const { world } = viewport.run;
    const hit = cast(viewport, rayThrough(viewport, MIDDLE), { kinds: ["dynamic"] }) ?? nearestMovable(world, middle, 4 * this.stage.scale);
    this.grab(hit && handleOf(world, hit));
  }

  /** Moves what is held across the view, by shares of its radius. */
  moveHeld(right: number, up: number): void {
    for (const { run, camera } of this.stage.viewports()) {
      run.hold?.target.add(new Vector3(right, up, 0).multiplyScalar(this.stage.scale).applyQuaternion(camera.quaternion));
    }
  }

  /** At what the pointer is over, or else at the middle of the view. */
  throwBall(): void {
    const viewports = this.stage.viewports();
    const pointed = this.pointed();
    const aiming = pointed ?? viewports[0];
    if (!aiming) return;
    const { scale, controls } = this.stage;
    const ray = rayThrough(aiming, pointed && this.pointer ? within(pointed, this.pointer) : MIDDLE);
    const { planar, gravity } = aiming.run.world.desc();
    const distance = planar ? ray.distanceToPlane(new Plane(new Vector3(0, 0, 1))) : cast(aiming, ray)?.distance;
    const goal = ray.at(Math.min(distance ?? Infinity, 2 * controls.getDistance()), new Vector3());
    const start = planar ? goal.clone().add(new Vector3(0, 0.5 * scale, 0)) : ray.at(0.5 * scale, new Vector3());
    if (planar) start.z = goal.z = 0;
    // The arc that reaches the goal, at a speed that the eye can follow.
    const seconds = start.distanceTo(goal) / (5 * scale);
    const velocity = goal.sub(start).divideScalar(Math.max(seconds, 0.05)).addScaledVector(new Vector3(...gravity), -seconds / 2);
    start.sub(aiming.picture.focus);
    for (const { run, picture } of viewports) {
      run.throwBall(start.clone().add(picture.focus).toArray(), velocity.clampLength(0, 200).toArray(), 0.06 * scale);
    }
    this.changed();
  }

  /** Watches the contact after the watched one, in the first pane that has any. */
  watchNext(): void {
    for (const run of this.sandbox.runs) {
      const contacts = run.world.contacts();
      const next = contacts[(contacts.findIndex((contact) => run.isWatched(contact)) + 1) % contacts.length];
      if (!next) continue;
      this.sandbox.watch(run.pairOf(next));
      this.changed();
      return;
    }
  }

  /** Watches the contact that bears most, in the first pane. */
  watchHeaviest(): void {
    const [run] = this.sandbox.runs;
    const [contact] = run?.world.contacts().sort((first, second) => second.impulse - first.impulse) ?? [];
    if (run && contact) this.sandbox.watch(run.pairOf(contact));
  }

  private press(event: PointerEvent): void {
    this.pointer = new Vector2(event.clientX, event.clientY);
    const viewport = this.pointed();
    if (event.button !== 0 || !event.isPrimary || !viewport) return;
    const contact = contactNear(viewport, this.pointer);
    this.pressed = contact && { pair: viewport.run.pairOf(contact), at: this.pointer };
    const hit = cast(viewport, rayThrough(viewport, within(viewport, this.pointer)));
    if (!hit || !this.grab(handleOf(viewport.run.world, hit))) return;
    event.stopPropagation();
    const start = new Vector3(...hit.point);
    const facing = viewport.run.world.desc().planar ? new Vector3(0, 0, 1) : viewport.camera.getWorldDirection(new Vector3());
    this.drag = { run: viewport.run, plane: new Plane().setFromNormalAndCoplanarPoint(facing, start), start };
    this.stage.element.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    this.pointer = new Vector2(event.clientX, event.clientY);
    if (this.pressed && this.pressed.at.distanceTo(this.pointer) > CLICK_SLACK) this.pressed = null;
    const { drag } = this;
    const viewport = drag && this.stage.viewports().find(({ run }) => run === drag.run);
    if (!viewport) return;
    const place = rayThrough(viewport, within(viewport, this.pointer)).intersectPlane(drag.plane, new Vector3());
    const offset = place?.sub(drag.start).clampLength(0, 20 * this.stage.scale);
    if (offset) for (const { hold } of this.sandbox.runs) hold?.target.addVectors(hold.start, offset);
    this.changed();
  }

  private lift(): void {
    if (!this.pressed) return;
    this.release();
    this.sandbox.watch(this.pressed.pair);
    this.pressed = null;
  }

  private grab(handle: Handle | null): boolean {
    if (!handle) return false;
    for (const run of this.sandbox.runs) run.grab(handle);
    this.changed();
    return true;
  }

  private release(): void {
    this.drag = null;
    for (const run of this.sandbox.runs) run.release();
    this.changed();
  }

  private pointed(): Viewport | undefined {
    const { pointer } = this;
    if (!pointer) return undefined;
    return this.stage.viewports().find((viewport) => within(viewport, pointer).toArray().every((part) => Math.abs(part) <= 1));
  }
}

/** From pixels on the page to a pane's own coordinates, which run from -1 to 1. */
function within({ box }: Viewport, { x, y }: Vector2): Vector2 {
  return new Vector2((2 * (x - box.left)) / box.width - 1, 1 - (2 * (y - box.top)) / box.height);
}

function rayThrough({ camera }: Viewport, place: Vector2): Ray {
  const caster = new Raycaster();
  caster.setFromCamera(place, camera);
  return caster.ray;
}

function cast({ run, camera }: Viewport, { origin, direction }: Ray, filter: QueryFilter = {}): Hit | null {
  return run.world.castRay({ origin, direction, maxDistance: camera.far }, filter);
}

/** `closestPoint` sees no soft bodies. */
function nearestMovable(world: World, place: Vector3, reach: number): Pick<Hit, "target" | "point"> | null {
  const soft = world.softBodies().map((body) => ({ target: { type: "softBody", softBody: body.id() } as const, point: body.centerOfMass() }));
  const rigid = world.closestPoint(place, reach, { kinds: ["dynamic"] });
  const distance = ({ point }: Pick<Hit, "point">): number => place.distanceTo(new Vector3(...point));
  return [...soft, ...(rigid ? [rigid] : [])].sort((first, second) => distance(first) - distance(second))[0] ?? null;
}

function contactNear(viewport: Viewport, pointer: Vector2): Contact | null {
  const { box, camera, picture } = viewport;
  const wanted = within(viewport, pointer);
  let [nearest, least]: [Contact | null, number] = [null, PICKING_RADIUS];
  for (const contact of picture.contacts.contacts) {
    for (const { position } of contact.points) {
      const { x, y, z } = new Vector3(...position).project(camera);
      const pixels = Math.hypot((x - wanted.x) * box.width, (y - wanted.y) * box.height) / 2;
      if (Math.abs(z) < 1 && pixels < least) [nearest, least] = [contact, pixels];
    }
  }
  return nearest;
}
