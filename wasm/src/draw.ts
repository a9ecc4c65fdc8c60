import { guarded, text } from "./error.js";
import { rate } from "./logic.js";
import { print, puzzles } from "./modules.js";
import { solve } from "./solve.js";
import { Work, type WorkOptions } from "./work.js";

export interface PictureOptions {
  title?: string;
  /** The digits of an answer, to be drawn with the clues in bold. */
  solution?: number[];
}

/** A picture of the puzzle, with its rules below it. */
export async function svg(
  puzzle: string,
  options: PictureOptions & { candidates?: boolean } = {},
): Promise<string> {
  const module = await puzzles();
  const { title = "", solution, candidates = false } = options;
  return guarded(() =>
    module.draw(text(puzzle), solution && Uint8Array.from(solution), candidates, text(title, "a title")),
  );
}

export interface FontOptions {
  /** A TrueType or OpenType file. The default covers Latin, Greek and Cyrillic. */
  font?: Uint8Array;
}

/** The same as a PNG file, at so many `pixels` to a cell. */
export async function png(
  puzzle: string,
  options: PictureOptions & FontOptions & { pixels?: number } = {},
): Promise<Uint8Array> {
  const module = await print();
  const { title = "", solution, pixels = 120, font } = options;
  return guarded(() =>
    module.png(text(puzzle), solution && Uint8Array.from(solution), text(title, "a title"), pixels, font),
  );
}

export interface BookletOptions extends FontOptions, WorkOptions {
  title?: string;
  paper?: "a4" | "a5" | "letter";
  language?: "en" | "de" | "el" | "es" | "fr" | "it" | "pl" | "ru";
  /** A length, such as `15mm` or `0.5in`. */
  margin?: string;
  /** Lays out facing pages, with this much more margin at the spine. */
  gutter?: string;
  perPage?: number;
  largePrint?: boolean;
  /** Whether there are answers at the back, and a level over each puzzle. Both are there by default. */
  answers?: boolean;
  levels?: boolean;
}

const FLAWS = { "no solution": "no-solution", "multiple solutions": "several-solutions" };

/** A booklet as a PDF file. A puzzle with no solution or several is labelled so, and has no answer. */
export async function pdf(puzzles: string[], options: BookletOptions = {}): Promise<Uint8Array> {
  const module = await print();
  const { font, signal, answers = true, levels = true, ...layout } = options;
  const work = new Work(options);
  const entries: { puzzle: string; label: string; solution?: number[] }[] = [];
  for (const puzzle of puzzles) {
    await work.resume(
      () => true,
      () => ({ found: entries.length }),
    );
    const answer = await solve(puzzle, { signal, timeoutMs: work.left });
    if (answer.status !== "unique") {
      entries.push({ puzzle, label: FLAWS[answer.status] });
      continue;
    }
    const isRated = levels && puzzle.trim() !== answer.solution;
    const label = isRated ? (await rate(puzzle, { signal, timeoutMs: work.left })).level : "";
    entries.push({ puzzle, label, solution: answers ? answer.digits : undefined });
  }
  return guarded(() => module.pdf(JSON.stringify(entries), JSON.stringify(layout), font));
}
