// Many small copies of one geometry, placed anew in every frame.

import * as three from "three";

const UP = new three.Vector3(0, 1, 0);
const [direction, size, middle] = [new three.Vector3(), new three.Vector3(), new three.Vector3()];
const [rotation, matrix] = [new three.Quaternion(), new three.Matrix4()];

/** Each is 1 long along Y, about the origin, with a radius of 1. */
const GEOMETRIES = {
  dot: () => new three.SphereGeometry(1, 8, 6).scale(1, 0.5, 1),
  bar: () => new three.CylinderGeometry(1, 1, 1, 6, 1, true),
  spike: () => new three.ConeGeometry(1, 1, 8),
};

export class Marks {
  readonly object = new three.Group();
  private mesh: three.InstancedMesh;
  private readonly material: three.MeshBasicMaterial;

  /** With a `rank`, they are drawn over the scene, and over marks of a lower one. */
  constructor(kind: keyof typeof GEOMETRIES, color: string, rank = 0) {
    this.material = new three.MeshBasicMaterial({ color, depthTest: rank === 0, transparent: rank > 0 });
    this.object.renderOrder = rank;
    this.mesh = this.createMesh(GEOMETRIES[kind](), 64);
  }

  clear(): void {
    this.mesh.count = 0;
    this.mesh.instanceMatrix.needsUpdate = true;
  }

  between(from: three.Vector3, to: three.Vector3, radius: number): void {
    const length = direction.subVectors(to, from).length();
    if (length < 1e-6) return;
    rotation.setFromUnitVectors(UP, direction.divideScalar(length));
    this.add(matrix.compose(middle.lerpVectors(from, to, 0.5), rotation, size.set(radius, length, radius)));
  }

  at(point: three.Vector3, radius: number): void {
    this.add(matrix.makeScale(radius, 2 * radius, radius).setPosition(point));
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.dispose();
    this.material.dispose();
  }

  private add(matrix: three.Matrix4): void {
    const full = this.mesh;
    if (full.count === full.instanceMatrix.count) {
      this.mesh = this.createMesh(full.geometry, 2 * full.count);
      this.mesh.instanceMatrix.set(full.instanceMatrix.array);
      this.mesh.count = full.count;
      full.removeFromParent().dispose();
    }
    this.mesh.setMatrixAt(this.mesh.count++, matrix);
  }

  private createMesh(geometry: three.BufferGeometry, room: number): three.InstancedMesh {
    const mesh = new three.InstancedMesh(geometry, this.material, room);
    mesh.count = 0;
    mesh.frustumCulled = false;
    this.object.add(mesh);
    return mesh;
  }
}
