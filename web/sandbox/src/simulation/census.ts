// What a world holds, read once, so that a step needs few calls into wasm.

import type { BodyId, BodyKind, MovedBodies, Vec3, World } from "anyphys";
import { Quaternion, Vector3 } from "three";

export interface Member {
  id: BodyId;
  /** Its place among the world's bodies. Ids differ from pane to pane; places do not. */
  index: number;
  kind: BodyKind;
  /** In kg. */
  mass: number;
  /** In the body's frame, in metres. */
  centerOfMass: Vector3;
  moments: Vec3;
  inertiaFrame: Quaternion;
  gravityScale: number;
  asleep: boolean;
  /** Kinetic and gravitational, in joules. */
  energy: number;
}

/** Where everything is after a step. */
export interface Frame {
  /** Seven numbers, a position and a rotation, for each body, then each wheel, then each character. */
  poses: Float32Array;
  /** The vertices of each soft body. */
  vertices: Float32Array[];
}

const [position, velocity, spin] = [new Vector3(), new Vector3(), new Vector3()];
const rotation = new Quaternion();

/** The shortest turn from +Y to `up`. */
export function standing(up: Vec3): Quaternion {
  return new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3(...up));
}

export class Census {
  readonly members: Member[];
  readonly byId: Map<BodyId, Member>;
  private readonly ids: BodyId[];
  private readonly gravity: Vector3;

  constructor(private readonly world: World) {
    this.gravity = new Vector3(...world.gravity());
    this.members = world.bodies().map((body, index) => {
      const { mass, centerOfMass, inertia } = body.massProperties();
      const [kind, gravityScale] = [body.kind(), body.gravityScale()];
      const potential = -mass * gravityScale * this.gravity.dot(new Vector3(...body.worldCenterOfMass()));
      return {
        id: body.id(),
        index,
        kind,
        mass,
        centerOfMass: new Vector3(...centerOfMass),
        moments: inertia.moments,
        inertiaFrame: new Quaternion(...inertia.frame),
        gravityScale,
        asleep: kind === "dynamic" && body.isSleeping(),
        energy: kind === "dynamic" && body.isEnabled() ? body.kineticEnergy() + potential : 0,
      };
    });
    this.ids = this.members.map(({ id }) => id);
    this.byId = new Map(this.members.map((member) => [member.id, member]));
  }

  update(moved: MovedBodies): void {
    for (const [row, id] of Array.from<BodyId>(moved.bodies).entries()) {
      const member = this.byId.get(id);
      if (member?.kind !== "dynamic") continue;
      member.asleep = moved.sleeping[row] === 1;
      rotation.fromArray(moved.rotations, 4 * row);
      position.fromArray(moved.positions, 3 * row).add(spin.copy(member.centerOfMass).applyQuaternion(rotation));
      velocity.fromArray(moved.linearVelocities, 3 * row);
      spin.fromArray(moved.angularVelocities, 3 * row).applyQuaternion(rotation.multiply(member.inertiaFrame).invert());
      const [x, y, z] = member.moments;
      const turning = (x * spin.x ** 2 + y * spin.y ** 2 + z * spin.z ** 2) / 2;
      member.energy = turning + member.mass * (velocity.lengthSq() / 2 - member.gravityScale * this.gravity.dot(position));
    }
  }

  /** The kinetic and gravitational energy of bodies and soft bodies, in joules; zero at rest at the origin. */
  energy(): number {
    let sum = this.members.reduce((sum, { energy }) => sum + energy, 0);
    for (const body of this.world.softBodies()) {
      const [positions, velocities] = [body.vertexPositions(), body.vertexVelocities()];
      for (const [vertex, mass] of body.vertexMasses().entries()) {
        const height = -this.gravity.dot(position.fromArray(positions, 3 * vertex));
        sum += mass * (velocity.fromArray(velocities, 3 * vertex).lengthSq() / 2 + height);
      }
    }
    return sum;
  }

  frame(): Frame {
    const wheels = this.world.vehicles().flatMap((vehicle) => vehicle.wheels());
    const others = [
      ...wheels.flatMap(({ worldPose }) => [...worldPose.position, ...worldPose.rotation]),
      ...this.world.characters().flatMap((character) => [...character.position(), ...standing(character.up()).toArray()]),
    ];
    const poses = new Float32Array(7 * this.ids.length + others.length);
    poses.set(this.world.poses(this.ids));
    poses.set(others, 7 * this.ids.length);
    return { poses, vertices: this.world.softBodies().map((body) => body.vertexPositions()) };
  }
}
