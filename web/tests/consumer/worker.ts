import { type EntryName, drop } from "./main.js";

self.onmessage = async ({ data }: MessageEvent<EntryName>) => self.postMessage(await drop(data));
