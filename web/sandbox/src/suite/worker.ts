// Plays scenarios and benchmarks away from the page, which so stays responsive and can stop them.

import address from "suite.wasm?url";

import { createPlayer } from "../../../tests/support/player.js";
import type { Player, Reply, Request } from "./protocol.ts";

const loading = fetch(address).then(async (response) => {
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return (await createPlayer(await WebAssembly.compile(await response.arrayBuffer()))) as Player;
});

async function answer([name, ...values]: Request): Promise<Reply> {
  try {
    return { value: (await Reflect.apply((await loading)[name], undefined, values)) as unknown };
  } catch (error) {
    return { failure: String(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  void answer(data).then((reply) => { postMessage(reply); });
});
