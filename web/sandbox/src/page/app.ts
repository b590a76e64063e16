// The sandbox page: it ties the simulation to the stage, the controls and the address.

import { readScene } from "../scenes/file.ts";
import { SCENES } from "../scenes/index.ts";
import type { Scene } from "../scenes/scene.ts";
import { viewpointOf } from "../scenes/viewpoint.ts";
import { DEFAULTS, type Settings } from "../settings.ts";
import { DT } from "../simulation/run.ts";
import { Sandbox } from "../simulation/sandbox.ts";
import { Stage } from "../view/stage.ts";
import { Address } from "./address.ts";
import { withUnit } from "./chart.ts";
import { Controls } from "./controls.ts";
import { ConvergencePlot } from "./convergence-plot.ts";
import { find, messageOf, report, setText, whileBusy } from "./dom.ts";
import { onFiles } from "./files.ts";
import { Hands } from "./hands.ts";
import { Keyboard } from "./keyboard.ts";
import { Panes } from "./panes.ts";
import { Plot } from "./plot.ts";
import { type Stop, Tour } from "./tour.ts";

/** How long a frame may spend on replays for the plot of convergence, in ms. */
const REPLAY_TIME = 20;
/** How many steps a scene of the tour settles before a contact is picked. */
const SETTLING_STEPS = 45;
/** How fast the arrows turn the camera, in rad/s, and move what is held, in radii of the view a second. */
const [TURNING_SPEED, CARRYING_SPEED] = [1.6, 0.9];

export class App {
  readonly sandbox: Sandbox;
  readonly stage: Stage;
  readonly tour = new Tour({ show: (stop) => { this.showStop(stop); }, end: () => { this.start(SCENES[0], { ...DEFAULTS, scene: "" }); } });
  private readonly address = new Address(({ scene, settings }) => {
    this.tour.leave();
    this.guarded(scene, () => { this.start(scene, settings); });
  });
  private readonly panes = new Panes();
  private readonly hands: Hands;
  private readonly keyboard: Keyboard;
  private readonly controls: Controls;
  private readonly plots = [
    new Plot(find("#time-plot", HTMLElement), { key: "milliseconds", format: (value) => `${value.toFixed(value < 1 && value > 0 ? 2 : 1)} ms`, startsAtZero: true, leastSpan: 0.4, window: 15 }),
    new Plot(find("#energy-plot", HTMLElement), { key: "energy", format: withUnit("J"), startsAtZero: false, leastSpan: 0.04, window: 1 }),
    new Plot(find("#impulse-plot", HTMLElement), { key: "impulse", format: withUnit("N·s"), startsAtZero: true, leastSpan: 0.04, window: 1 }),
    new ConvergencePlot(),
  ];
  /** A paused page draws only when this is set. */
  private isStale = true;
  private lastTime: number | null = null;

  constructor() {
    const { scene, settings, problems } = this.address.read();
    this.sandbox = new Sandbox(scene, settings);
    const element = find("#stage", HTMLElement);
    const redraw = (): void => { this.isStale = true; };
    this.stage = new Stage(element, find("canvas", HTMLCanvasElement, element), this.sandbox, (pane) => this.panes.elementOf(pane));
    this.stage.controls.addEventListener("change", redraw);
    new ResizeObserver(redraw).observe(element);
    this.hands = new Hands(this.sandbox, this.stage, redraw);
    this.controls = new Controls(SCENES, { open: (scene) => { this.open(scene); }, change: (changes) => { this.guarded(this.sandbox.scene, () => { this.change(changes); }); } });
    this.keyboard = new Keyboard(this.bindActions(), element);
    onFiles((files) => {
      const names = files.map(({ name }) => name).join(", ");
      const open = async (): Promise<void> => {
        this.open(await readScene(files));
        this.stage.draw();
      };
      whileBusy(`Opening ${names}…`, open).catch((error: unknown) => { report(`${names} cannot be opened: ${messageOf(error)}`); });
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
    const settings = this.tour.isOn ? { ...DEFAULTS, scene: "" } : this.sandbox.settings;
    this.tour.leave();
    this.address.push(scene);
    this.start(scene, settings);
  }

  private start(scene: Scene, settings: Settings): void {
    report(null);
    this.sandbox.settings = settings;
    this.sandbox.reset(scene);
    this.aim();
    this.showSettings();
  }

  /** A visitor's file may take seconds to build, so the page says so first. */
  private guarded({ name, title }: Scene, work: () => void): void {
    if (name) work();
    else whileBusy(`Building ${title}…`, () => { work(); this.stage.draw(); }).catch((error: unknown) => { report(messageOf(error)); });
  }

  private showStop({ settings, continues, watches }: Stop): void {
    const scene = SCENES.find(({ name }) => name === settings.scene) ?? SCENES[0];
    if (continues) this.change({ ...DEFAULTS, ...settings });
    else this.start(scene, { ...DEFAULTS, ...settings });
    if (!watches) return;
    for (let step = 0; step < SETTLING_STEPS; step++) this.sandbox.step();
    this.hands.watchHeaviest();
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
      ["reset", "r", () => { this.guarded(sandbox.scene, () => { this.start(sandbox.scene, sandbox.settings); }); }],
      ["throw", "b", () => { hands.throwBall(); }],
      ["next-contact", "n", () => { this.change({ contacts: true }); hands.watchNext(); }],
    ];
    for (const [id, key, action] of buttons) {
      const button = find(`#${id}`, HTMLElement);
      button.ariaKeyShortcuts = key;
      button.addEventListener("click", action);
    }
    const zoom = (factor: number) => () => { stage.turn(0, 0, factor); };
    return {
      ...Object.fromEntries(buttons.map(([, key, action]) => [key, action])),
      c: () => { this.change({ contacts: !sandbox.settings.contacts }); },
      x: () => { this.guarded(sandbox.scene, () => { this.change({ corrections: !sandbox.settings.corrections }); }); },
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
    this.address.write(settings);
    this.isStale = true;
  }

  private isDriving(): boolean {
    return this.sandbox.runs.some((run) => run.driven() !== null);
  }

  /** The arrows move what is held, or else drive, or else turn the camera. With Shift they always turn it. */
  private readInput(seconds: number): void {
    const { keyboard, hands, stage } = this;
    const use = keyboard.isShifted ? "turn" : hands.isHolding ? "carry" : this.isDriving() ? "drive" : "turn";
    this.sandbox.steer({ ...keyboard.input(use === "drive"), heading: stage.controls.getAzimuthalAngle() });
    const [right, up] = keyboard.arrows();
    if (right === 0 && up === 0) return;
    if (use === "turn") stage.turn(right * TURNING_SPEED * seconds, up * TURNING_SPEED * seconds, 1);
    if (use === "carry") hands.moveHeld(right * CARRYING_SPEED * seconds, up * CARRYING_SPEED * seconds);
    this.isStale = true;
  }

  /** An error ends the frames, so it is reported once. */
  private frame(time: number): void {
    const { sandbox } = this;
    const elapsed = (time - (this.lastTime ?? time)) / 1000;
    const seconds = Math.min(elapsed, 0.1);
    this.lastTime = time;
    this.readInput(seconds);
    if (!sandbox.settings.paused) {
      this.tour.advance(Math.min(elapsed, 1));
      sandbox.advance(seconds);
    }
    if (sandbox.convergence?.advance(REPLAY_TIME)) this.isStale = true;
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
