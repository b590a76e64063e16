// An object's pose in world space, read and written through whatever its parents do.

import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";

export interface Pose {
  /** In metres. */
  position: Vector3;
  rotation: Quaternion;
}

const [inverse, parentRotation, unused] = [new Matrix4(), new Quaternion(), new Vector3()];
const local = new Quaternion();

/** Where to create the body of `object`. Its shapes lie in this frame, and hold all scale and mirroring. */
export function poseOf(object: Object3D): Pose {
  object.updateWorldMatrix(true, false);
  const [position, rotation] = [new Vector3().setFromMatrixPosition(object.matrixWorld), object.quaternion.clone()];
  if (object.parent) {
    const { matrixWorld } = object.parent;
    mirror(rotation, matrixWorld).premultiply(rotationOf(matrixWorld));
  }
  return { position, rotation: rotation.normalize() };
}

/** Makes `poseOf(object)` this pose. The object keeps its scale. */
export function place(object: Object3D, { position, rotation }: Pose): void {
  const { parent } = object;
  object.position.copy(position);
  local.copy(rotation);
  if (parent) {
    parent.updateWorldMatrix(true, false);
    object.position.applyMatrix4(inverse.copy(parent.matrixWorld).invert());
    mirror(local.premultiply(rotationOf(parent.matrixWorld).invert()), parent.matrixWorld);
  }
  object.quaternion.copy(local);
  if (!object.matrixAutoUpdate) object.updateMatrix();
}

function rotationOf(matrix: Matrix4): Quaternion {
  matrix.decompose(unused, parentRotation, unused);
  return parentRotation.normalize();
}

/** A rotation as it looks through `matrix`, whose mirroring three.js puts on the X axis. */
function mirror(rotation: Quaternion, matrix: Matrix4): Quaternion {
  return matrix.determinant() < 0 ? rotation.set(rotation.x, -rotation.y, -rotation.z, rotation.w) : rotation;
}
