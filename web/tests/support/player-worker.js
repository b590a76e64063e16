import { parentPort, workerData } from "node:worker_threads";

import { createPlayer } from "./player.js";

const player = await createPlayer(workerData);
parentPort.on("message", async (cell) => parentPort.postMessage(await player.play(...cell)));
