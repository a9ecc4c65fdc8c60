import { ArcwiseError, guarded, text } from "./error.js";
import { puzzles } from "./modules.js";
import { Work, type WorkOptions } from "./work.js";

export type Answer =
  | { status: "unique" | "multiple solutions"; solution: string; digits: number[] }
  | { status: "no solution"; solution: null; digits: null };

export interface Count {
  count: number;
  /** False if the limit was reached, so that there may be more. */
  exact: boolean;
}

interface Found extends Count {
  solution: string | null;
  digits?: Uint8Array;
}

async function search(puzzle: string, limit: number, options: WorkOptions): Promise<Found> {
  const { Search } = await puzzles();
  const work = new Work(options);
  const search = guarded(() => new Search(text(puzzle), limit));
  try {
    const counts = () => ({ found: search.found(), nodes: search.nodes() });
    const found: Found = JSON.parse(await work.resume(() => search.run(), counts));
    found.digits = search.digits();
    return found;
  } finally {
    search.free();
  }
}

/** Finds a solution, and proves whether it is the only one. */
export async function solve(puzzle: string, options: WorkOptions = {}): Promise<Answer> {
  const { count, solution, digits } = await search(puzzle, 2, options);
  if (solution === null || !digits) return { status: "no solution", solution: null, digits: null };
  return { status: count === 1 ? "unique" : "multiple solutions", solution, digits: Array.from(digits) };
}

/** Counts the solutions up to `limit`, which is 1,000,000 by default and may be `Infinity`. */
export async function count(puzzle: string, options: WorkOptions & { limit?: number } = {}): Promise<Count> {
  const { limit = 1_000_000 } = options;
  if (!(limit >= 1))
    throw new ArcwiseError({ kind: "input", message: `the limit is ${limit}, expected 1 or more` });
  const { count, exact } = await search(puzzle, limit, options);
  return { count, exact };
}

/** The digits that each cell takes in some solution, or null if there is none. */
export async function candidates(puzzle: string, options: WorkOptions = {}): Promise<number[][] | null> {
  const module = await puzzles();
  return JSON.parse(await new Work(options).retry((time) => module.candidates(text(puzzle), time)));
}

export interface Contradiction {
  /** The cells whose clues take part. */
  clues: number[];
  /** The cages, lines and pairs that do. */
  rules: { name: string; text: string; cells: number[] }[];
}

/** Some clues and rules that cannot all hold, or null if there is a solution. */
export async function contradiction(
  puzzle: string,
  options: WorkOptions = {},
): Promise<Contradiction | null> {
  const module = await puzzles();
  return JSON.parse(await new Work(options).retry((time) => module.contradiction(text(puzzle), time)));
}

export interface Slip {
  text: string;
  /** The puzzle as it was meant. */
  puzzle: string;
}

/** The slips in copying that would explain why a puzzle has no solution or several, the likeliest first. */
export async function slips(puzzle: string, options: WorkOptions = {}): Promise<Slip[]> {
  const module = await puzzles();
  return JSON.parse(await new Work(options).retry((time) => module.slips(text(puzzle), time)));
}
