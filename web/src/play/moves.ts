// What a player's keys and buttons do to a game.
import type { Description, Position, Step } from "arcwise";

import type { Game } from "../storage/records";

export type Mode = "digit" | "corner" | "centre";
export type Sheet = Pick<Game, "entries" | "centre" | "corner">;

/** With a value for each cell, and only the grid's digits, whatever was stored. */
export function fitted(game: Sheet, { cells, symbols }: Description): Sheet {
  const fits = (digit: number): boolean => digit >= 1 && digit <= symbols.length;
  return {
    entries: cells.map(({ clue }, cell) => (clue ? 0 : ([game.entries[cell] ?? 0].find(fits) ?? 0))),
    centre: cells.map((_, cell) => game.centre[cell]?.filter(fits) ?? []),
    corner: cells.map((_, cell) => game.corner[cell]?.filter(fits) ?? []),
  };
}

export function emptyCells(entries: number[], { cells }: Description): number {
  return cells.filter(({ clue }, cell) => !clue && !entries[cell]).length;
}

/** Centre marks list all that a cell can be. Corner marks do not, so hints leave them out. */
export function position({ entries, centre }: Sheet): Position {
  return { entries, marks: centre };
}

/** Puts the digit in all the cells, or takes it out if all have it. Several cells take it as a mark. */
export function written(
  sheet: Sheet,
  description: Description,
  selected: number[],
  digit: number,
  mode: Mode,
): Sheet {
  const cells = selected.filter((cell) => !description.cells[cell]?.clue);
  if (!digit) return erased(sheet, cells);
  if (mode !== "digit" || cells.length > 1) {
    const [kind, open] = [
      mode === "digit" ? "centre" : mode,
      cells.filter((cell) => !sheet.entries[cell]),
    ] as const;
    const adds = open.some((cell) => !sheet[kind][cell]?.includes(digit));
    const marked = (marks: number[]): number[] =>
      [...marks.filter((own) => own !== digit), ...(adds ? [digit] : [])].sort((a, b) => a - b);
    return {
      ...sheet,
      [kind]: sheet[kind].map((marks, cell) => (open.includes(cell) ? marked(marks) : marks)),
    };
  }
  const [cell] = cells;
  if (cell === undefined) return sheet;
  if (sheet.entries[cell] === digit) return erased(sheet, cells);
  const peers = description.cells[cell]?.peers ?? [];
  const tidied = (marks: number[], own: number): number[] =>
    peers.includes(own) ? marks.filter((mark) => mark !== digit) : marks;
  return {
    entries: sheet.entries.with(cell, digit),
    centre: sheet.centre.map(tidied),
    corner: sheet.corner.map(tidied),
  };
}

/** The entries go first, and the marks under them only then. */
function erased(sheet: Sheet, cells: number[]): Sheet {
  if (cells.some((cell) => sheet.entries[cell])) {
    return { ...sheet, entries: sheet.entries.map((entry, cell) => (cells.includes(cell) ? 0 : entry)) };
  }
  const cleared = (marks: number[], cell: number): number[] => (cells.includes(cell) ? [] : marks);
  return { ...sheet, centre: sheet.centre.map(cleared), corner: sheet.corner.map(cleared) };
}

/** A removal is kept as centre marks, so that the next hint goes on from it. */
export function stepped(sheet: Sheet, description: Description, step: Step, after: number[][]): Sheet {
  const lost = (cell: number): number[] =>
    step.eliminate.filter((own) => own.cell === cell).map((own) => own.digit);
  const marked = {
    ...sheet,
    centre: sheet.centre.map((marks, cell) => (lost(cell).length ? (after[cell] ?? marks) : marks)),
    corner: sheet.corner.map((marks, cell) => marks.filter((mark) => !lost(cell).includes(mark))),
  };
  return step.place.reduce(
    (own, { cell, digit }) => written(own, description, [cell], digit, "digit"),
    marked,
  );
}
