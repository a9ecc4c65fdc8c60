// Calls into workers, so that the page never waits. Work is stopped by ending its worker.
import type { ErrorKind, Progress } from "arcwise";

import type { Api } from "./worker";

export type Result<Name extends keyof Api> = Awaited<ReturnType<Api[Name]>>;

export interface Control {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** A `fault` is not the input's: a module failed to load, or broke. */
export class WorkError extends Error {
  constructor(
    message: string,
    readonly kind: ErrorKind | "fault",
  ) {
    super(message);
  }
}

type Reply =
  { progress: Progress } | { value: never } | { error: { message: string; kind: WorkError["kind"] } };

/** The milliseconds of a request which show that the larger, faster module is worth its download. */
const SLOW = 1000;
let isDemanding = false;

/** A worker of one's own, for work that has a state. */
export class Connection {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  #last: Promise<unknown> = Promise.resolve();
  /** Its first request also loads the module, and so says nothing of the work. */
  #isWarm = false;

  call<Name extends keyof Api>(
    name: Name,
    values: Parameters<Api[Name]>,
    { onProgress }: Control = {},
  ): Promise<Result<Name>> {
    const send = () =>
      new Promise<Result<Name>>((resolve, reject) => {
        const start = this.#isWarm ? performance.now() : Infinity;
        this.#isWarm = true;
        this.#worker.onerror = () => reject(new WorkError("the solver could not be loaded", "fault"));
        this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
          isDemanding ||= performance.now() - start > SLOW;
          if ("progress" in data) onProgress?.(data.progress);
          else if ("error" in data) reject(new WorkError(data.error.message, data.error.kind));
          else resolve(data.value);
        };
        this.#worker.postMessage({ name, values, isDemanding });
      });
    return (this.#last = this.#last.then(send, send));
  }

  close(): void {
    this.#worker.terminate();
  }
}

/** The milliseconds that unwanted work may still take, as a new worker would cost more. */
const GRACE = 150;
const MOST_IDLE = 3;
const idle: Connection[] = [];

/** Runs one call on an idle worker, or on a new one. */
export function call<Name extends keyof Api>(
  name: Name,
  values: Parameters<Api[Name]>,
  control: Control = {},
): Promise<Result<Name>> {
  return new Promise((resolve, reject) => {
    control.signal?.throwIfAborted();
    const connection = idle.pop() ?? new Connection();
    let ending: ReturnType<typeof setTimeout> | undefined;
    const abort = (): void => {
      ending = setTimeout(() => connection.close(), GRACE);
      reject(control.signal?.reason);
    };
    const release = (isSound: boolean): void => {
      clearTimeout(ending);
      control.signal?.removeEventListener("abort", abort);
      if (isSound && idle.length < MOST_IDLE) idle.push(connection);
      else connection.close();
    };
    control.signal?.addEventListener("abort", abort);
    connection.call(name, values, control).then(
      (value) => {
        release(true);
        resolve(value);
      },
      (error: WorkError) => {
        release(error.kind !== "fault");
        reject(error);
      },
    );
  });
}
