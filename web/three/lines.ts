// A world's debug drawing.

import { BufferAttribute, BufferGeometry, Color, LineBasicMaterial, LineSegments, SRGBColorSpace } from "three";

const color = new Color();

/** Add it to the scene's root, and update it whenever the world has changed. */
export class DebugLines extends LineSegments<BufferGeometry, LineBasicMaterial> {
  constructor() {
    super(buffers(0), new LineBasicMaterial({ vertexColors: true, toneMapped: false }));
    this.frustumCulled = false;
  }

  /** `options` are those of `World.debugLines`. */
  update<Options>(
    world: { debugLines(options?: Options): { positions: Float32Array; colors: Float32Array } },
    options?: NoInfer<Options>,
  ): void {
    const { positions, colors } = world.debugLines(options);
    if (positions.length > this.geometry.getAttribute("position").array.length) {
      // A buffer on the graphics card cannot grow.
      this.geometry.dispose();
      this.geometry = buffers(2 * positions.length);
    }
    const [places, shades] = [this.geometry.getAttribute("position"), this.geometry.getAttribute("color")];
    places.array.set(positions);
    for (let at = 0; at < colors.length; at += 3) {
      color.setRGB(colors[at] ?? 0, colors[at + 1] ?? 0, colors[at + 2] ?? 0, SRGBColorSpace).toArray(shades.array, at);
    }
    places.needsUpdate = shades.needsUpdate = true;
    this.geometry.setDrawRange(0, positions.length / 3);
  }
}

function buffers(length: number): BufferGeometry {
  const attribute = (): BufferAttribute => new BufferAttribute(new Float32Array(length), 3);
  return new BufferGeometry().setAttribute("position", attribute()).setAttribute("color", attribute());
}
