// Plays scenarios and benchmarks away from the page, which so stays responsive and can stop them.

import address from "suite.wasm?url";

import { createPlayer } from "../../../tests/support/player.js";
import type { Player, Reply, Request } from "./protocol.ts";

async function load(): Promise<Player> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return createPlayer(await WebAssembly.compile(await response.arrayBuffer()));
}

// Begun by the first request, so that a failure always has someone to answer.
let loading: Promise<Player> | undefined;

async function answer([name, ...values]: Request): Promise<Reply> {
  try {
    loading ??= load();
    return { value: (await Reflect.apply((await loading)[name], undefined, values)) as unknown };
  } catch (error) {
    return { failure: String(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  void answer(data).then((reply) => { postMessage(reply); });
});
