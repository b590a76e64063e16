// The surface of each volume of water.

import type { Water } from "anyphys";
import * as three from "three";

import type { Run } from "../simulation/run.ts";
import type { Layer } from "./layer.ts";

/** How far endless, calm water is drawn from its origin, in metres. */
const REACH = 200;

export class Waters implements Layer {
  readonly object = new three.Group();
  private readonly material = new three.MeshLambertMaterial({
    color: "#4f9fd1",
    transparent: true,
    opacity: 0.6,
    side: three.DoubleSide,
    depthWrite: false,
  });
  private readonly surfaces: { water: Water; mesh: three.Mesh }[];

  constructor(run: Run) {
    this.surfaces = run.world.waters().map((water) => {
      const { waves, halfExtents } = water.desc();
      const [across, along] = waves ? [waves.samples[0] - 1, waves.samples[1] - 1] : [1, 1];
      const [width, length] = waves
        ? [across * waves.spacing[0], along * waves.spacing[1]]
        : [2 * (halfExtents?.[0] ?? REACH), 2 * (halfExtents?.[1] ?? REACH)];
      const mesh = new three.Mesh(new three.PlaneGeometry(width, length, across, along).rotateX(-Math.PI / 2), this.material);
      mesh.frustumCulled = false;
      this.object.add(mesh);
      return { water, mesh };
    });
  }

  update(): void {
    for (const { water, mesh } of this.surfaces) {
      const { pose, waves } = water.desc();
      mesh.position.fromArray(pose.position);
      mesh.quaternion.fromArray(pose.rotation);
      const positions = mesh.geometry.getAttribute("position");
      for (const [sample, height] of Array.from(waves?.heights ?? []).entries()) positions.setY(sample, height);
      positions.needsUpdate = true;
      mesh.geometry.computeVertexNormals();
    }
  }

  dispose(): void {
    for (const { mesh } of this.surfaces) mesh.geometry.dispose();
    this.material.dispose();
  }
}
