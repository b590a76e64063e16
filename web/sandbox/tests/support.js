// The built site in headless Chromium. Any console error fails the test in which it appears.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach } from "node:test";

import { preview } from "vite";

import { launch } from "../../tests/support/browser.js";

export const ENGINES = ["jolt", "physx", "rapier"];

// In a folder, as on a host that serves many sites.
const server = await preview({ root: join(import.meta.dirname, ".."), base: "/site/", preview: { host: "127.0.0.1", port: 0 } });
const browser = await launch();
// Software WebGL pays for each pixel.
export const page = await browser.newPage({ viewport: { width: 780, height: 720 }, deviceScaleFactor: 0.5 });
page.setDefaultTimeout(120_000);

export const errors = [];
page.on("pageerror", (error) => errors.push(error.stack));
page.on("console", (message) => {
  if (message.type() === "error") errors.push(message.text());
});
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(async () => {
  await browser.close();
  await server.close();
});

export async function visit(address) {
  await page.goto(`${server.resolvedUrls.local[0]}${address}`);
  await idle();
}

export function idle() {
  return page.waitForSelector("body:not(.loading)");
}

/** Picks one of a group of radio buttons. */
export async function choose(group, value) {
  await page.locator(`#${group} [value="${value}"]`).check();
  await idle();
}

/** Opens a scene anew with the page's own controls. */
export async function open(scene, engine = "all") {
  await choose("scene", scene);
  await choose("engine", engine);
  await page.getByRole("button", { name: "Reset" }).click();
}

/** Waits until the page has drawn what was done so far. */
export function drawn() {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export function step(count) {
  return page.evaluate((count) => window.app.step(count), count);
}

/** For each pane that runs: its world's engine, and the positions of its bodies, characters and soft bodies. */
export function worlds() {
  return page.evaluate(() =>
    window.app.sandbox.runs.map(({ world }) => ({
      engine: world.engine(),
      desc: world.desc(),
      time: world.time(),
      joints: world.jointCount(),
      places: [
        ...[...world.bodies(), ...world.characters()].map((body) => body.position()),
        ...world.softBodies().map((body) => body.centerOfMass()),
      ],
    })),
  );
}

/** The pixels of each pane that runs, without the labels over them. */
export function pixels() {
  return page.evaluate(() => {
    const { stage } = window.app;
    stage.draw();
    const canvas = stage.element.querySelector("canvas");
    const whole = canvas.getBoundingClientRect();
    return stage.viewports().map(({ box }) => {
      const context = new OffscreenCanvas(64, 64).getContext("2d");
      const area = [box.left - whole.left, box.top - whole.top, box.width, box.height];
      context.drawImage(canvas, ...area.map((length) => length * devicePixelRatio), 0, 0, 64, 64);
      return [...context.getImageData(0, 0, 64, 64).data.filter((_, index) => index % 4 === 0)];
    });
  });
}

/** Where a point of the world is on the page, in the first pane. */
export function onPage(point) {
  return page.evaluate((point) => {
    const [{ camera, box }] = window.app.stage.viewports();
    const { x, y } = camera.position.clone().fromArray(point).project(camera);
    return [box.left + ((1 + x) * box.width) / 2, box.top + ((1 - y) * box.height) / 2];
  }, point);
}

/** `files` holds text or bytes by name. */
export async function drop(files) {
  const entries = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of entries) transfer.items.add(new File([Uint8Array.from(bytes)], name));
    return transfer;
  }, entries);
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
}

export function distance(from, to) {
  return Math.hypot(...from.map((part, axis) => part - to[axis]));
}

export function near(measured, expected, tolerance, what) {
  assert.ok(Math.abs(measured - expected) <= tolerance, `${what}: ${measured} is not within ${tolerance} of ${expected}`);
}
