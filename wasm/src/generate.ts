import { guarded } from "./error.js";
import type { Preset } from "./files.js";
import type { Level } from "./logic.js";
import { puzzles } from "./modules.js";
import { Work, type WorkOptions } from "./work.js";

export interface GenerateOptions extends WorkOptions {
  /** How many: 1 by default. */
  count?: number;
  /** Chooses the series, which is that of the `sudoku` command. By default it is random. */
  seed?: number;
  /** From 4 to 36: 9 by default. A samurai has its own. */
  size?: number;
  variants?: (Preset | "killer" | "jigsaw" | "samurai")[];
  level?: Level;
  /** The lowest and the highest rating, in place of a level. */
  rating?: [number, number];
  /** A technique or a group that the puzzles need. */
  technique?: string;
  symmetry?: "none" | "rotate-180" | "rotate-90" | "mirror" | "diagonal";
  /** The fewest and the most clues. */
  clues?: [number, number];
  minimal?: boolean;
}

/**
 * Makes different puzzles, each with one solution. A request that none meets ends only by `timeoutMs` or
 * `signal`.
 */
export async function generate(options: GenerateOptions = {}): Promise<string[]> {
  const { Generator } = await puzzles();
  const { count = 1, seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER) } = options;
  const work = new Work(options);
  const generator = guarded(() => new Generator(JSON.stringify({ ...options, seed })));
  const made: string[] = [];
  let attempts = 0;
  const attempt = () => {
    attempts += 1;
    const puzzle = generator.attempt();
    return puzzle !== undefined && made.push(puzzle) >= count ? made : undefined;
  };
  try {
    return count >= 1 ? await work.resume(attempt, () => ({ found: made.length, attempts })) : [];
  } finally {
    generator.free();
  }
}
