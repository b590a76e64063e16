// All that is drawn of one run.

import * as three from "three";

import type { Census } from "../simulation/census.ts";
import type { Run } from "../simulation/run.ts";
import { Bodies } from "./bodies.ts";
import { Contacts } from "./contacts.ts";
import { type Layer, type Moment, blendPoses } from "./layer.ts";
import { Links } from "./links.ts";
import { SoftBodies } from "./soft-bodies.ts";
import { Trails } from "./trails.ts";
import { Waters } from "./waters.ts";

/** As `--stage` in the style sheet. */
export const SKY = "#f1f2f5";

const SUN = new three.Vector3(-0.45, 1, 0.6).normalize();

export class Picture {
  readonly scene = new three.Scene();
  readonly contacts: Contacts;
  /** What the camera follows: the driven car or character, or else the origin. */
  readonly focus = new three.Vector3();
  private readonly sun = new three.DirectionalLight("white", 1.5);
  private readonly fog = new three.Fog(SKY);
  private readonly matrices: three.Matrix4[] = [];
  private readonly lasting: Layer[];
  /** These are made anew when bodies or joints come or go. */
  private built: { census: Census; layers: Layer[] } | null = null;

  constructor(
    private readonly run: Run,
    private readonly color: string,
    hasTrails: boolean,
  ) {
    this.contacts = new Contacts(run);
    this.lasting = hasTrails ? [this.contacts, new Trails(run, color)] : [this.contacts];
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(1024);
    this.sun.shadow.radius = 2;
    this.sun.shadow.intensity = 0.8;
    this.scene.fog = this.fog;
    this.scene.add(new three.HemisphereLight("white", "#a9adb8", 2), this.sun, this.sun.target);
    this.scene.add(...this.lasting.map(({ object }) => object));
  }

  /** `target` is what the camera looks at, from the focus, and `distance` how far it is from that. */
  update(moment: Omit<Moment, "matrices">, target: three.Vector3, distance: number): void {
    const { run, color, matrices, sun } = this;
    if (this.built?.census !== run.census) {
      this.removeBuilt();
      const layers = [new Bodies(run, color), new Links(run), new SoftBodies(run, color), new Waters(run)];
      this.scene.add(...layers.map(({ object }) => object));
      this.built = { census: run.census, layers };
    }
    blendPoses(run, moment.blend, matrices);
    for (const layer of [...this.built.layers, ...this.lasting]) layer.update({ ...moment, matrices });

    const driven = matrices[run.driven() ?? -1];
    if (driven) this.focus.setFromMatrixPosition(driven);
    const reach = 2 * moment.scale;
    sun.target.position.addVectors(this.focus, target);
    sun.position.copy(sun.target.position).addScaledVector(SUN, 2 * reach);
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: 4 * reach });
    sun.shadow.camera.updateProjectionMatrix();
    sun.shadow.normalBias = 0.004 * reach;
    [this.fog.near, this.fog.far] = [1.6 * distance, 6 * distance];
  }

  dispose(): void {
    this.removeBuilt();
    for (const layer of this.lasting) layer.dispose();
    this.sun.dispose();
  }

  private removeBuilt(): void {
    for (const layer of this.built?.layers ?? []) {
      layer.object.removeFromParent();
      layer.dispose();
    }
  }
}
