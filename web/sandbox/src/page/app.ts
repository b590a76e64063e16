// The sandbox page: it ties the simulation to the stage, the controls and the address.

import { SCENES } from "../scenes/index.ts";
import { readScene, viewpointOf } from "../scenes/file.ts";
import type { Scene } from "../scenes/scene.ts";
import { type Settings, readAddress, writeAddress } from "../settings.ts";
import { DT } from "../simulation/run.ts";
import { Sandbox } from "../simulation/sandbox.ts";
import { Stage } from "../view/stage.ts";
import { Controls } from "./controls.ts";
import { find, messageOf, report, setText } from "./dom.ts";
import { onFiles } from "./files.ts";
import { Hands } from "./hands.ts";
import { Keyboard } from "./keyboard.ts";
import { Panes } from "./panes.ts";
import { Plot, withUnit } from "./plot.ts";

/** How fast the arrows turn the camera, in rad/s, and move what is held, in radii of the view a second. */
const [TURNING_SPEED, CARRYING_SPEED] = [1.6, 0.9];

export class App {
  readonly sandbox: Sandbox;
  readonly stage: Stage;
  private readonly panes = new Panes();
  private readonly hands: Hands;
  private readonly keyboard: Keyboard;
  private readonly controls: Controls;
  private readonly plots = [
    new Plot(find("#time-plot", HTMLElement), { key: "milliseconds", format: (value) => `${value.toFixed(value < 1 && value > 0 ? 2 : 1)} ms`, startsAtZero: true, leastSpan: 0.4, window: 15 }),
    new Plot(find("#energy-plot", HTMLElement), { key: "energy", format: withUnit("J"), startsAtZero: false, leastSpan: 0.04, window: 1 }),
    new Plot(find("#impulse-plot", HTMLElement), { key: "impulse", format: withUnit("N·s"), startsAtZero: true, leastSpan: 0.04, window: 1 }),
  ];
  /** A paused page draws only when this is set. */
  private isStale = true;
  private lastTime: number | null = null;

  constructor() {
    const [first, ...others] = SCENES;
    const [settings, problems] = readAddress(location.search, [first.name, ...others.map(({ name }) => name)]);
    this.sandbox = new Sandbox(SCENES.find(({ name }) => name === settings.scene) ?? first, settings);
    const element = find("#stage", HTMLElement);
    const redraw = (): void => { this.isStale = true; };
    this.stage = new Stage(element, find("canvas", HTMLCanvasElement, element), this.sandbox, (pane) => this.panes.elementOf(pane));
    this.stage.controls.addEventListener("change", redraw);
    new ResizeObserver(redraw).observe(element);
    this.hands = new Hands(this.sandbox, this.stage, redraw);
    this.controls = new Controls(SCENES, { open: (scene) => { this.open(scene); }, change: (changes) => { this.change(changes); } });
    this.keyboard = new Keyboard(this.bindActions());
    onFiles((files) => {
      readScene(files).then(
        (scene) => { this.open(scene); },
        (error: unknown) => { report(`${files.map(({ name }) => name).join(", ")} cannot be opened: ${messageOf(error)}`); },
      );
    });
    this.aim();
    this.showSettings();
    report(problems.join(" "));
    requestAnimationFrame((time) => { this.frame(time); });
  }

  /** Pauses, and takes `count` steps. */
  step(count = 1): void {
    if (!this.sandbox.settings.paused) this.change({ paused: true });
    this.readInput(0);
    for (let step = 0; step < count; step++) this.sandbox.step();
    this.isStale = true;
  }

  private open(scene: Scene): void {
    report(null);
    this.sandbox.reset(scene);
    this.aim();
    this.showSettings();
  }

  private change(changes: Partial<Settings>): void {
    const couldRun = this.sandbox.runs.length > 0;
    this.sandbox.change(changes);
    if (!couldRun && !this.sandbox.scene.camera) this.aim();
    this.showSettings();
  }

  private aim(): void {
    const { scene, runs: [run] } = this.sandbox;
    const viewpoint = scene.camera ?? (run && viewpointOf(run.world));
    if (viewpoint) this.stage.look(viewpoint);
  }

  /** Binds the buttons, and returns their keys and those that have no button. */
  private bindActions(): Record<string, () => void> {
    const { sandbox, hands, stage } = this;
    const buttons: [id: string, key: string, action: () => void][] = [
      ["pause", "p", () => { this.change({ paused: !sandbox.settings.paused }); }],
      ["step", ".", () => { this.step(); }],
      ["reset", "r", () => { sandbox.reset(); this.showSettings(); }],
      ["throw", "b", () => { hands.throwBall(); }],
      ["next-contact", "n", () => { this.change({ contacts: true }); hands.watchNext(); }],
    ];
    for (const [id, key, action] of buttons) {
      const button = find(`#${id}`, HTMLElement);
      button.ariaKeyShortcuts = key;
      button.addEventListener("click", ({ detail }) => {
        action();
        // After a click, Space should jump and not press the button again.
        if (detail > 0) stage.element.focus({ preventScroll: true });
      });
    }
    const zoom = (factor: number) => () => { stage.turn(0, 0, factor); };
    return {
      ...Object.fromEntries(buttons.map(([, key, action]) => [key, action])),
      c: () => { this.change({ contacts: !sandbox.settings.contacts }); },
      g: () => { hands.toggleHold(); },
      "+": zoom(0.85),
      "=": zoom(0.85),
      "-": zoom(1 / 0.85),
    };
  }

  private showSettings(): void {
    const { settings, scene, panes } = this.sandbox;
    this.controls.show(settings, scene);
    this.panes.show(panes);
    document.body.classList.toggle("driving", this.isDriving());
    history.replaceState(null, "", writeAddress(settings));
    this.isStale = true;
  }

  private isDriving(): boolean {
    return this.sandbox.runs.some((run) => run.driven() !== null);
  }

  /** The arrows move what is held, or else drive, or else turn the camera. With Shift they always turn it. */
  private readInput(seconds: number): void {
    const { keyboard, hands, stage } = this;
    const use = keyboard.isShifted ? "turn" : hands.isHolding ? "carry" : this.isDriving() ? "drive" : "turn";
    this.sandbox.input = { ...keyboard.input(use === "drive"), heading: stage.controls.getAzimuthalAngle() };
    const [right, up] = keyboard.arrows();
    if (right === 0 && up === 0) return;
    if (use === "turn") stage.turn(right * TURNING_SPEED * seconds, up * TURNING_SPEED * seconds, 1);
    if (use === "carry") hands.moveHeld(right * CARRYING_SPEED * seconds, up * CARRYING_SPEED * seconds);
    this.isStale = true;
  }

  /** An error ends the frames, so it is reported once. */
  private frame(time: number): void {
    const { sandbox } = this;
    const seconds = Math.min((time - (this.lastTime ?? time)) / 1000, 0.1);
    this.lastTime = time;
    this.readInput(seconds);
    if (!sandbox.settings.paused) sandbox.advance(seconds);
    if (this.isStale || !sandbox.settings.paused) {
      this.isStale = false;
      // First, since it shows the impulse plot, and a hidden plot is not drawn.
      document.body.classList.toggle("watching", sandbox.watched !== null);
      this.stage.draw();
      for (const plot of this.plots) plot.draw(sandbox);
      this.panes.show(sandbox.panes);
      setText(find("#clock", HTMLElement), `${(sandbox.steps * DT).toFixed(2)} s`);
      document.body.classList.toggle("holding", this.hands.isHolding);
    }
    requestAnimationFrame((time) => { this.frame(time); });
  }
}
