// Small helpers for the page. Text is always set as text, never as markup: some comes from files.

import { type EngineName, LOOKS } from "../engines.ts";

export function find<Kind extends Element>(selector: string, kind: new () => Kind, root: ParentNode = document): Kind {
  const element = root.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return element;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Leaves the element alone if the text is the same, which spares the browser a layout. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A short piece of the engine's line in the plots. */
export function swatch(engine: EngineName): SVGElement {
  const { color, dashes } = LOOKS[engine];
  const namespace = "http://www.w3.org/2000/svg";
  const [drawing, line] = [document.createElementNS(namespace, "svg"), document.createElementNS(namespace, "path")];
  for (const [name, value] of Object.entries({ class: "swatch", viewBox: "0 0 18 4", "aria-hidden": "true" })) {
    drawing.setAttribute(name, value);
  }
  line.setAttribute("d", "M0 2h18");
  Object.assign(line.style, { stroke: color, strokeWidth: "3", strokeDasharray: dashes.join() });
  drawing.append(line);
  return drawing;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a problem above the page's content, or with none hides it. */
export function report(problem: string | null): void {
  const alert = find("#problem", HTMLElement);
  alert.textContent = problem;
  alert.hidden = !problem;
  if (problem) alert.scrollIntoView({ block: "nearest" });
}

/** Covers the stage with `text`, and only once that is on the screen starts `work`, which may block the page. */
export async function whileBusy(text: string, work: () => unknown): Promise<void> {
  setText(find("#loading span", HTMLElement), text);
  document.body.classList.add("loading");
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  try {
    await work();
  } finally {
    document.body.classList.remove("loading");
  }
}

/** What to tell a visitor whose page could not start. */
export function whyNotStarted(error: unknown, needs: string): string {
  const isDownload = /fetch|network|HTTP|load failed|magic word/i.test(messageOf(error));
  const advice = isDownload ? "The engines could not be downloaded. Check the connection and reload the page" : `This page needs ${needs}, and could not start`;
  return `${advice}: ${messageOf(error)}`;
}
