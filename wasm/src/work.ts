// Long work in slices, between which other code runs and may stop it.
import { ArcwiseError, guarded } from "./error.js";

/** The milliseconds between pauses. */
const SLICE = 30;

export interface Progress {
  /** The milliseconds so far. */
  elapsed: number;
  /** The solutions or puzzles so far. */
  found?: number;
  /** The branches that a search has taken. */
  nodes?: number;
  /** The puzzles that the generator has tried. */
  attempts?: number;
}

export interface WorkOptions {
  /** Stops the work at its next pause. */
  signal?: AbortSignal;
  /** The milliseconds after which an error of the kind `timeout` is thrown. */
  timeoutMs?: number;
  /** Is called at each pause. */
  onProgress?: (progress: Progress) => void;
}

export class Work {
  readonly #options: WorkOptions;
  readonly #start = performance.now();
  #resumed = this.#start;

  constructor(options: WorkOptions) {
    options.signal?.throwIfAborted();
    this.#options = options;
  }

  /** The milliseconds that are left. */
  get left(): number {
    return (this.#options.timeoutMs ?? Infinity) - (performance.now() - this.#start);
  }

  /** Calls `slice`, which goes on where it stopped, until it has a result. */
  async resume<T>(slice: () => T | undefined, counts: () => Omit<Progress, "elapsed">): Promise<T> {
    for (;;) {
      if (performance.now() - this.#resumed > SLICE) await this.#pause(counts());
      if (this.left <= 0) throw new ArcwiseError({ kind: "timeout", message: "time ran out" });
      const result = guarded(slice);
      if (result !== undefined) return result;
    }
  }

  /** Runs work that cannot pause. So that a signal can stop it, it then starts afresh with ever more time. */
  async retry<T>(whole: (milliseconds: number) => T): Promise<T> {
    for (let time = this.#options.signal ? SLICE : Infinity; ; time *= 3) {
      try {
        return guarded(() => whole(Math.min(time, this.left)));
      } catch (error) {
        if (!(error instanceof ArcwiseError && error.kind === "timeout" && this.left > 1)) throw error;
      }
      await this.#pause({});
    }
  }

  async #pause(counts: Omit<Progress, "elapsed">): Promise<void> {
    this.#options.onProgress?.({ elapsed: performance.now() - this.#start, ...counts });
    await new Promise((resume) => setTimeout(resume));
    this.#options.signal?.throwIfAborted();
    this.#resumed = performance.now();
  }
}
