import { guarded, text } from "./error.js";
import type { Position } from "./files.js";
import { puzzles } from "./modules.js";
import { Work, type WorkOptions } from "./work.js";

export interface Candidate {
  cell: number;
  digit: number;
}

export interface Step {
  /** The technique, such as `x-wing`, or `guess`. */
  rule: string;
  title: string;
  rating: number | null;
  /** The reasoning and the conclusion. A long chain has several lines. */
  text: string;
  /** Where to look, as a sentence. */
  nudge: string;
  place: Candidate[];
  eliminate: Candidate[];
  /** The cells that prove it. */
  cells: number[];
}

export interface Path {
  steps: Step[];
  /** A step's diagram as SVG. A bare one has no words, and lies as the description's does. */
  draw(index: number, options?: { bare?: boolean }): string;
  /** Each cell's candidates once so many steps are taken. */
  candidates(taken: number): number[][];
}

export interface PathOptions extends WorkOptions {
  /** Where to start. If it has mistakes, the error is of the kind `no solution`. */
  position?: Position;
  /** The techniques and groups to use, such as `["singles", "x-wing"]`. By default, all. */
  rules?: string[];
}

async function find(puzzle: string, reach: string, options: PathOptions): Promise<Path> {
  const module = await puzzles();
  const [position, rules] = [JSON.stringify(options.position ?? {}), options.rules?.join(",")];
  const path = await new Work(options).retry(
    (time) => new module.Path(text(puzzle), position, reach, rules, time),
  );
  return {
    steps: JSON.parse(path.steps()),
    draw: (index, { bare = false } = {}) => guarded(() => path.draw(index, bare)),
    candidates: (taken) => JSON.parse(path.candidates(taken)),
  };
}

/** The easiest step, or with the degree `digit` every step up to the next digit. None if no technique applies. */
export function hint(
  puzzle: string,
  options: PathOptions & { degree?: "step" | "digit" } = {},
): Promise<Path> {
  return find(puzzle, options.degree === "digit" ? "digit" : "step", options);
}

/** Every step to the solution. */
export function explain(puzzle: string, options: PathOptions = {}): Promise<Path> {
  return find(puzzle, "end", options);
}

export interface Mistake {
  cell: number;
  /** The wrong digit, or null if the cell's pencil marks lack the true one. */
  entry: number | null;
  text: string;
}

/** The wrong entries, and then the wrong pencil marks. */
export async function mistakes(
  puzzle: string,
  position: Position,
  options: WorkOptions = {},
): Promise<Mistake[]> {
  const module = await puzzles();
  const find = (time: number) => module.mistakes(text(puzzle), JSON.stringify(position), time);
  return JSON.parse(await new Work(options).retry(find));
}

/** The digits that each cell's peers leave it. */
export async function pencilMarks(puzzle: string, position: Position = {}): Promise<number[][]> {
  const module = await puzzles();
  return JSON.parse(guarded(() => module.pencilMarks(text(puzzle), JSON.stringify(position))));
}

export type Level = "easy" | "medium" | "hard" | "expert" | "master" | "extreme";

export interface Grade {
  /** On Sudoku Explainer's scale. */
  rating: number;
  /** False if the puzzle is beyond the techniques, so that the rating is a lower bound. */
  exact: boolean;
  level: Level;
  /** The hardest one that it needs. */
  technique: string | null;
}

/** Rates a puzzle that has one solution. */
export async function rate(puzzle: string, options: WorkOptions = {}): Promise<Grade> {
  const module = await puzzles();
  return JSON.parse(await new Work(options).retry((time) => module.rate(text(puzzle), time)));
}
