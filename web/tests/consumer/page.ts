import { type EntryName, drop } from "./main.js";

function dropInWorker(entry: EntryName): Promise<unknown> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.postMessage(entry);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
  });
}

Object.assign(globalThis, { drop, dropInWorker });
