import { guarded } from "./error.js";
import { puzzles } from "./modules.js";

/** A puzzle has a variable for each cell. Queens have one for each row, whose value is the column. */
export type Subject = { puzzle: string } | { queens: number };

export interface WatchOptions {
  /** The first three see pairs that differ, and the others whole houses or lines too. The default is `mac`. */
  strategy?: "backtrack" | "forward-checking" | "mac-binary" | "mac" | "probing";
  /** Which variable is next. The default is `smallest-domain`. */
  order?: "input" | "smallest-domain";
  /** Techniques that serve a puzzle as further propagators. */
  rules?: string[];
}

export interface Frame {
  /**
   * A decision is a `guess`, or `forced` where one value is left. It may fail as a `dead end`. A
   * `backtrack` is a failure of what remained once a guess was refuted.
   */
  event: "guess" | "forced" | "dead end" | "backtrack" | "solved" | "no solution";
  /** Each variable's values before the latest decision, or in the solution. Empty if none was ever taken. */
  domains: number[][];
  decision: { variable: number; value: number } | null;
  /** The guesses that are open above the latest decision. */
  depth: number;
  /** `work` is all the effort, in units of about one variable read. */
  statistics: { nodes: number; guesses: number; failures: number; work: number };
}

export interface Watch {
  /** Goes on by so many events, or for so many milliseconds if that is sooner. It always takes one. */
  step(events?: number, milliseconds?: number): Frame;
}

/** Starts the engine's search for a first solution, to be followed an event at a time. */
export async function watch(subject: Subject, options: WatchOptions = {}): Promise<Watch> {
  const module = await puzzles();
  const search = guarded(() => new module.Watch(JSON.stringify(subject), JSON.stringify(options)));
  return {
    step(events = 1, milliseconds = Infinity) {
      const end = performance.now() + milliseconds;
      for (let left = events; guarded(() => search.step()) && left > 1 && performance.now() < end;) left -= 1;
      return JSON.parse(search.frame());
    },
  };
}
