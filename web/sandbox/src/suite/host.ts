// The page's side of the worker.

import type { Player, Reply } from "./protocol.ts";

/** Takes one request at a time. */
export class Host {
  private worker: Worker | null = null;

  /** When `signal` aborts, the worker is ended in mid-call, and the next request starts another. */
  ask<Name extends keyof Player>(
    signal: AbortSignal | null,
    ...request: [Name, ...Parameters<Player[Name]>]
  ): Promise<Awaited<ReturnType<Player[Name]>>> {
    const worker = (this.worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    return new Promise((resolve, reject) => {
      const fail = (message: string): void => {
        worker.terminate();
        this.worker = null;
        reject(new Error(message));
      };
      if (signal) signal.onabort = () => { fail("stopped"); };
      worker.onerror = () => { fail("the worker could not be fetched"); };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("failure" in data) fail(data.failure);
        else resolve(data.value as Awaited<ReturnType<Player[Name]>>);
      };
      worker.postMessage(request);
    });
  }
}
