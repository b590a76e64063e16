// The scene: 100 towers of ten 1 m boxes on a floor, which never sleep. Lengths are in metres.

export const DT = 1 / 60;
export const GRAVITY = -9.81;
export const FRICTION = 0.5;
export const DENSITY = 1000;
export const HALF_BOX = 0.5;
export const FLOOR = { position: [0, -1, 0], halfExtents: [50, 1, 50] };

export const BOXES = Array.from({ length: 1000 }, (_, index) => [
  1.5 * (index % 10) - 6.75,
  Math.floor(index / 100) + HALF_BOX,
  1.5 * (Math.floor(index / 10) % 10) - 6.75,
]);

/** Writes a position and a rotation, both with `x`, `y` and `z`, as the pose of box `index`. */
export function writePose(poses, index, position, rotation) {
  const at = 7 * index;
  poses[at] = position.x;
  poses[at + 1] = position.y;
  poses[at + 2] = position.z;
  poses[at + 3] = rotation.x;
  poses[at + 4] = rotation.y;
  poses[at + 5] = rotation.z;
  poses[at + 6] = rotation.w;
}
