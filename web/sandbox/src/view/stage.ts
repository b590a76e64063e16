// One canvas behind all panes, and the one camera that they share.

import * as three from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { LOOKS } from "../engines.ts";
import type { Viewpoint } from "../scenes/scene.ts";
import type { Run } from "../simulation/run.ts";
import type { Pane, Sandbox } from "../simulation/sandbox.ts";
import { Picture, SKY } from "./picture.ts";

/** The tangent of half the angle of view across a pane. */
const SPREAD = 0.32;

/** A pane that runs, with its place on the page and the camera as it is there. */
export interface Viewport {
  run: Run;
  picture: Picture;
  box: DOMRect;
  camera: three.PerspectiveCamera;
}

export class Stage {
  readonly controls: OrbitControls;
  private readonly eye = new three.PerspectiveCamera();
  private readonly renderer: three.WebGLRenderer;
  private readonly pictures = new Map<Run, Picture>();

  constructor(
    readonly element: HTMLElement,
    canvas: HTMLCanvasElement,
    private readonly sandbox: Sandbox,
    private readonly elementOf: (pane: Pane) => HTMLElement,
  ) {
    this.renderer = new three.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.setClearColor(SKY);
    this.controls = new OrbitControls(this.eye, element);
    this.controls.maxPolarAngle = Math.PI / 2;
  }

  /** The radius in view, in metres. */
  get scale(): number {
    return this.controls.getDistance() * SPREAD;
  }

  look({ target, radius, heading, elevation }: Viewpoint): void {
    this.controls.target.set(...target);
    this.controls.minDistance = radius / 10;
    this.controls.maxDistance = radius * 30;
    this.place(new three.Spherical(radius / SPREAD, Math.PI / 2 - elevation, heading));
  }

  /** Turns the camera by two angles in radians, and multiplies its distance by `zoom`. */
  turn(right: number, up: number, zoom: number): void {
    const { controls } = this;
    const [polar, azimuth] = [controls.getPolarAngle() - up, controls.getAzimuthalAngle() + right];
    this.place(new three.Spherical(controls.getDistance() * zoom, polar, azimuth).makeSafe());
  }

  viewports(): Viewport[] {
    return this.sandbox.panes.flatMap((pane) => {
      const { run } = pane;
      if (!run) return [];
      const picture = this.pictures.get(run) ?? new Picture(run, LOOKS[pane.engine].color, this.sandbox.scene.trails ?? false);
      this.pictures.set(run, picture);
      const box = this.elementOf(pane).getBoundingClientRect();
      return { run, picture, box, camera: this.cameraFor(box, picture) };
    });
  }

  draw(): void {
    const { renderer, sandbox, controls } = this;
    for (const [run, picture] of this.pictures) {
      if (sandbox.runs.includes(run)) continue;
      picture.dispose();
      this.pictures.delete(run);
    }
    const whole = renderer.domElement.getBoundingClientRect();
    const [size, ratio] = [new three.Vector2(whole.width, whole.height), Math.min(devicePixelRatio, 2)];
    if (!renderer.getSize(new three.Vector2()).equals(size) || renderer.getPixelRatio() !== ratio) {
      renderer.setDrawingBufferSize(size.x, size.y, ratio);
    }
    renderer.setScissorTest(false);
    renderer.clear();
    renderer.setScissorTest(true);
    const moment = { blend: sandbox.blend, showsContacts: sandbox.settings.contacts, scale: this.scale };
    for (const { picture, box } of this.viewports()) {
      picture.update(moment, controls.target, controls.getDistance());
      const area = new three.Vector4(box.left - whole.left, whole.bottom - box.bottom, box.width, box.height);
      renderer.setViewport(area);
      renderer.setScissor(area);
      renderer.render(picture.scene, this.cameraFor(box, picture));
    }
  }

  private place(offset: three.Spherical): void {
    this.eye.position.setFromSpherical(offset).add(this.controls.target);
    this.controls.update();
  }

  private cameraFor(box: DOMRect, picture: Picture): three.PerspectiveCamera {
    const [aspect, distance] = [box.width / box.height, this.controls.getDistance()];
    // Scenes are wider than high, so a wide pane can go closer.
    const degrees = three.MathUtils.radToDeg(2 * Math.atan(SPREAD / Math.min(aspect, 1.12)));
    const camera = new three.PerspectiveCamera(degrees, aspect, distance / 30, distance * 7);
    camera.position.addVectors(this.eye.position, picture.focus);
    camera.quaternion.copy(this.eye.quaternion);
    camera.updateMatrixWorld();
    return camera;
  }
}
