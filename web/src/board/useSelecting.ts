// Choosing cells, in order, by mouse, finger or keys.
import type { Description } from "arcwise";
import { useRef, useState } from "preact/hooks";

/** How near its middle a drag must come to take a cell. Less than half lets a line run diagonally. */
const REACH = 0.42;
const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export interface Selection {
  cells: number[];
  onChange: (cells: number[]) => void;
  /** A tap or a drag has ended. */
  onRelease?: (cells: number[]) => void;
  /** Each tap adds a cell, or takes it away. */
  isAdding?: boolean;
}

type Pointer = PointerEvent & { currentTarget: HTMLElement };
type Handlers = Record<
  "onPointerDown" | "onPointerMove" | "onPointerUp" | "onPointerCancel",
  (event: Pointer) => void
> & {
  onKeyDown: (event: KeyboardEvent) => void;
};

const toggled = (cells: number[], cell: number): number[] =>
  cells.includes(cell) ? cells.filter((own) => own !== cell) : [...cells, cell];

/** Going back one cell shortens the line. */
const extended = (cells: number[], cell: number): number[] =>
  cells.at(-2) === cell ? cells.slice(0, -1) : cells.includes(cell) ? cells : [...cells, cell];

export function useSelecting(
  { rows, columns, cells }: Description,
  selection?: Selection,
): [cursor: number, Handlers | undefined] {
  const [cursor, setCursor] = useState(0);
  const drag = useRef<{ cells: number[]; last: number }>(undefined);
  if (!selection) return [-1, undefined];

  const find = (row: number, column: number): number =>
    cells.findIndex((cell) => cell.row === row && cell.column === column);
  const under = (event: PointerEvent, grid: HTMLElement, reach: number): number => {
    const box = grid.getBoundingClientRect();
    const [y, x] = [
      ((event.clientY - box.top) / box.height) * rows,
      ((event.clientX - box.left) / box.width) * columns,
    ];
    return Math.hypot((y % 1) - 0.5, (x % 1) - 0.5) <= reach
      ? find(Math.floor(y) + 1, Math.floor(x) + 1)
      : -1;
  };
  const choose = (chosen: number[], last: number): void => {
    drag.current = { cells: chosen, last };
    setCursor(last);
    selection.onChange(chosen);
  };
  /** The next cell that way, over gaps and round the edges. */
  const neighbour = ([down, across]: [number, number]): number => {
    let { row, column } = cells[cursor] ?? { row: 1, column: 1 };
    do
      [row, column] = [((row + down + rows - 1) % rows) + 1, ((column + across + columns - 1) % columns) + 1];
    while (find(row, column) < 0);
    return find(row, column);
  };

  const handlers: Handlers = {
    onPointerDown(event) {
      const cell = under(event, event.currentTarget, 1);
      if (cell < 0 || event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      const adds = selection.isAdding || event.shiftKey || event.ctrlKey || event.metaKey;
      choose(adds ? toggled(selection.cells, cell) : [cell], cell);
    },
    onPointerMove(event) {
      const between = event.getCoalescedEvents?.() ?? [];
      for (const point of [...between, event]) {
        const cell = drag.current ? under(point, event.currentTarget, REACH) : -1;
        if (drag.current && cell >= 0 && cell !== drag.current.last)
          choose(extended(drag.current.cells, cell), cell);
      }
    },
    onPointerUp() {
      if (drag.current) selection.onRelease?.(drag.current.cells);
      drag.current = undefined;
    },
    onPointerCancel: () => (drag.current = undefined),
    onKeyDown(event) {
      const arrow = ARROWS[event.key];
      if (arrow && !event.altKey) {
        const isStart = selection.cells.length === 0 && cursor === 0 && !event.shiftKey;
        const [from, to] = [
          selection.cells.length ? selection.cells : [cursor],
          isStart ? 0 : neighbour(arrow),
        ];
        setCursor(to);
        if (!event.ctrlKey && !event.metaKey) selection.onChange(event.shiftKey ? extended(from, to) : [to]);
      } else if (event.key === " ") selection.onChange(toggled(selection.cells, cursor));
      else if (event.key === "Escape") selection.onChange([]);
      else return;
      event.preventDefault();
    },
  };
  return [cursor, handlers];
}
