import { ArcwiseError, type Fault, guarded, text } from "./error.js";
import { puzzles } from "./modules.js";

/** A player's work, cell by cell in reading order. Digits count from 1, and 0 is an empty cell. */
export interface Position {
  entries?: number[];
  /** All the digits that a cell is thought to allow, or none. */
  marks?: number[][];
}

/** A rule that needs no further data. */
export type Preset =
  "diagonal" | "windoku" | "disjoint-groups" | "anti-knight" | "anti-king" | "non-consecutive";

export interface ReadOptions {
  /** Overrules detection. */
  format?: "auto" | "line" | "grid" | "candidates" | "csv" | "json" | "opensudoku";
  /** The rows and columns of a box, such as `3x2`. */
  box?: string;
  /** The digits' symbols, such as `0-9A-F`. */
  alphabet?: string;
  /** Rules to add to every puzzle. */
  variants?: Preset[];
  /** Reads a SudokuPad link even if it has drawings, whose rules are then not enforced. */
  ignoreDrawings?: boolean;
  /** The most puzzles to read. */
  limit?: number;
  /** Takes the error of each damaged puzzle, so that reading goes on. Without it, the first is thrown. */
  onError?: (error: ArcwiseError) => void;
}

export interface PuzzleRecord {
  /** One line with all its rules and notes, which every function takes. */
  puzzle: string;
  title: string | null;
  /** The player's work, if this is a saved game. */
  position: Required<Position> | null;
  line: number;
  warning: string | null;
}

/** Reads the puzzles of a text or a file, in any format that the `sudoku` command reads. */
export async function read(input: string | Uint8Array, options: ReadOptions = {}): Promise<PuzzleRecord[]> {
  const module = await puzzles();
  const bytes = input instanceof Uint8Array ? input : new TextEncoder().encode(text(input, "an input"));
  const items: (PuzzleRecord | { error: Fault })[] = JSON.parse(
    guarded(() => module.read(bytes, JSON.stringify(options))),
  );
  return items.flatMap((item) => {
    if (!("error" in item)) return [item];
    if (!options.onError) throw new ArcwiseError(item.error);
    options.onError(new ArcwiseError(item.error));
    return [];
  });
}

export type Format = "line" | "grid" | "csv" | "json" | "f-puzzles" | "sudokupad" | "iss" | "iss-text";

/** A setter's words. JSON keeps them, and so do the links of f-puzzles and SudokuPad. */
export interface Notes {
  title?: string;
  author?: string;
  ruleset?: string;
}

/** Writes a puzzle, or throws an error that names a rule which the format cannot hold. */
export async function write(puzzle: string, format: Format, notes: Notes = {}): Promise<string> {
  const module = await puzzles();
  return guarded(() => module.write(text(puzzle), text(format, "a format"), JSON.stringify(notes)));
}

export interface Cell {
  /** From 1. */
  row: number;
  column: number;
  /** A digit, or 0. */
  clue: number;
  /** The digits to which the puzzle's own pencil marks restrict it. */
  allowed: number[] | null;
  /** The cells that share a row, a column or a region with it. */
  peers: number[];
}

/** What a program needs to show a puzzle. */
export interface Description {
  title: string | null;
  author: string | null;
  ruleset: string | null;
  rows: number;
  columns: number;
  /** How each digit is written. */
  symbols: string[];
  /** The number that the first digit counts as. */
  lowest: number;
  /** In reading order. Elsewhere a cell is its index here. */
  cells: Cell[];
  /** The variants' rules in words, each kind of line with a sample as SVG. */
  rules: { text: string; sample: string | null }[];
  /** The grid and its variants with no digits. A cell is 60 units wide, and the grid starts at the origin. */
  svg: string;
}

export async function describe(puzzle: string): Promise<Description> {
  const module = await puzzles();
  return JSON.parse(guarded(() => module.describe(text(puzzle))));
}
