// Keeps objects where their bodies are.

import { type InstancedMesh, Matrix4, type Object3D, Quaternion, Vector3 } from "three";

import { type Pose, place } from "./poses.js";

type Id<Kind> = number & { readonly __id: Kind };
type BodyId = Id<"BodyId">;
type CharacterId = Id<"CharacterId">;
type VehicleId = Id<"VehicleId">;

/** What it needs of a `World`, of any entry. */
export interface SyncedWorld {
  body(id: BodyId): { pose(target: Pose): unknown };
  character(id: CharacterId): { position(target: Vector3): unknown };
  vehicle(id: VehicleId): {
    chassis(): BodyId;
    wheels(): { localPose: { position: readonly number[]; rotation: readonly number[] } }[];
  };
  matrices(bodies: Iterable<BodyId>, target: Float32Array): unknown;
}

/** What it needs of a `FixedTimestep`. */
export interface SyncedClock<World> {
  pose(world: World, body: BodyId, target: Pose): unknown;
  characterPosition(world: World, character: CharacterId, target: Vector3): unknown;
  matrices(world: World, bodies: Iterable<BodyId>, target: Float32Array): unknown;
}

const IDENTITY = new Matrix4();
const pose: Pose = { position: new Vector3(), rotation: new Quaternion() };
const wheelPose: Pose = { position: new Vector3(), rotation: new Quaternion() };
const [matrix, inverse] = [new Matrix4(), new Matrix4()];

/** Objects that follow things in one world. They keep their scale, and may have any parents. */
export class Sync<World extends SyncedWorld> {
  private readonly followers = new Map<Object3D, () => void>();

  /** With a `clock`, objects are drawn between its last two steps. */
  constructor(
    private readonly world: World,
    private readonly clock?: SyncedClock<NoInfer<World>>,
  ) {}

  body(object: Object3D, body: BodyId): void {
    this.followers.set(object, () => {
      place(object, this.poseOf(body));
    });
  }

  /** Instance `n` follows `bodies[n]`, at the geometry's own size. The list may grow or shrink later. */
  instances(mesh: InstancedMesh, bodies: Iterable<BodyId> & { readonly length: number }): void {
    this.followers.set(mesh, () => {
      const matrices = mesh.instanceMatrix.array as Float32Array;
      if (this.clock) this.clock.matrices(this.world, bodies, matrices);
      else this.world.matrices(bodies, matrices);
      mesh.count = bodies.length;
      mesh.updateWorldMatrix(true, false);
      if (!mesh.matrixWorld.equals(IDENTITY)) {
        inverse.copy(mesh.matrixWorld).invert();
        for (let at = 0; at < 16 * mesh.count; at += 16) matrix.fromArray(matrices, at).premultiply(inverse).toArray(matrices, at);
      }
      mesh.instanceMatrix.needsUpdate = true;
      // Or it would be culled by where its instances once were.
      mesh.boundingBox = mesh.boundingSphere = null;
    });
  }

  /** The object's origin goes to the character's feet. The game turns it. */
  character(object: Object3D, character: CharacterId): void {
    this.followers.set(object, () => {
      if (this.clock) this.clock.characterPosition(this.world, character, object.position);
      else this.world.character(character).position(object.position);
      object.parent?.worldToLocal(object.position);
      if (!object.matrixAutoUpdate) object.updateMatrix();
    });
  }

  /** `wheels` are in the order of the vehicle's, each with its axle along X. */
  vehicle(object: Object3D, vehicle: VehicleId, wheels: readonly Object3D[] = []): void {
    const view = this.world.vehicle(vehicle);
    this.followers.set(object, () => {
      const { position, rotation } = this.poseOf(view.chassis());
      place(object, pose);
      view.wheels().forEach(({ localPose }, index) => {
        const wheel = wheels[index];
        if (!wheel) return;
        wheelPose.position.fromArray(localPose.position).applyQuaternion(rotation).add(position);
        wheelPose.rotation.fromArray(localPose.rotation).premultiply(rotation);
        place(wheel, wheelPose);
      });
    });
  }

  /** Call it before removing what the object follows. */
  remove(object: Object3D): void {
    this.followers.delete(object);
  }

  /** Moves every object, in the order in which they were added. Call it once a frame, after the steps. */
  update(): void {
    for (const follow of this.followers.values()) follow();
  }

  private poseOf(body: BodyId): Pose {
    if (this.clock) this.clock.pose(this.world, body, pose);
    else this.world.body(body).pose(pose);
    return pose;
  }
}
