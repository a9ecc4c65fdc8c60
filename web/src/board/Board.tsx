import type { Description } from "arcwise";
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";

import { Button } from "../ui/controls";
import "./board.css";
import { Picture, extent } from "./Picture";
import { type Selection, useSelecting } from "./useSelecting";

/** Beyond this, a cell is too small for a finger. */
const MOST_COLUMNS = 10;

export interface CellView {
  digit?: number;
  isClue?: boolean;
  centre?: number[];
  corner?: number[];
  /** Digits in their own places, and those just lost. */
  candidates?: number[];
  lost?: number[];
  tone?: "peer" | "same" | "look" | "wrong" | "guess";
  /** The colour of its region, in degrees. */
  hue?: number;
}

interface Props {
  name: string;
  description: Description;
  view: (cell: number) => CellView;
  /** A step's diagram, which takes the place of the digits. */
  diagram?: string;
  selection?: Selection;
}

const TONES = { peer: "", same: "", look: "look here", wrong: "wrong", guess: "guess" };

function spoken({ digit, isClue, centre, corner, candidates, tone }: CellView, symbols: string[]): string {
  const list = (name: string, digits: number[] = []): string =>
    digits.length ? `${name} ${digits.map((own) => symbols[own - 1]).join(" ")}` : "";
  const marks = [
    "empty",
    list("centre marks", centre),
    list("corner marks", corner),
    list("candidates", candidates),
  ];
  const parts = digit ? [list(isClue ? "clue" : "entry", [digit])] : marks;
  return [...parts, tone && TONES[tone]].filter(Boolean).join(", ");
}

function Content({ view, symbols }: { view: CellView; symbols: string[] }): JSX.Element {
  const { digit, isClue, centre = [], corner = [], candidates, lost = [] } = view;
  if (digit) return <span class={isClue ? "digit clue" : "digit"}>{symbols[digit - 1]}</span>;
  if (candidates) {
    return (
      <span class="candidates">
        {symbols.map((symbol, index) => (
          <span key={symbol} class={lost.includes(index + 1) ? "lost" : ""}>
            {(candidates.includes(index + 1) || lost.includes(index + 1)) && symbol}
          </span>
        ))}
      </span>
    );
  }
  return (
    <>
      <span class="corner">
        {corner.map((own) => (
          <span key={own}>{symbols[own - 1]}</span>
        ))}
      </span>
      <span class="centre" style={{ "--count": Math.max(centre.length, 1) }}>
        {centre.map((own) => symbols[own - 1]).join("")}
      </span>
    </>
  );
}

/** The package draws the grid and its rules, and they are blended over cells that the page fills. */
export function Board({ name, description, view, diagram, selection }: Props): JSX.Element {
  const { rows, columns, cells, symbols } = description;
  const [cursor, handlers] = useSelecting(description, selection);
  const [isZoomed, setZoomed] = useState(false);
  const id = useId();
  const svg = diagram ?? description.svg;
  const [left, top, width, height] = extent(svg);
  const sizes = {
    "--left": left,
    "--top": top,
    "--width": width,
    "--height": height,
    "--rows": rows,
    "--columns": columns,
    "--across": Math.ceil(Math.sqrt(symbols.length)),
  };
  const cell = (index: number, row: number, column: number): JSX.Element => {
    const own = view(index);
    return (
      <div
        key={index}
        id={`${id}-${index}`}
        role="gridcell"
        class={index === cursor ? "cursor" : ""}
        data-tone={diagram ? undefined : own.tone}
        style={{
          gridArea: `${row} / ${column}`,
          background: own.hue === undefined ? undefined : `hsl(${own.hue} 75% 55% / 0.3)`,
        }}
        aria-label={`r${row}c${column}, ${spoken(own, symbols)}`}
        aria-selected={selection && !diagram && selection.cells.includes(index)}
      >
        {!diagram && <Content view={own} symbols={symbols} />}
      </div>
    );
  };
  return (
    <div class="stage stack">
      <div class={isZoomed ? "viewport zoomed" : "viewport"}>
        <div class={description.rules.length ? "board variant" : "board"} style={sizes}>
          <div
            class="cells"
            role="grid"
            aria-label={name}
            aria-readonly={!selection}
            aria-multiselectable={!!selection}
            tabIndex={selection && 0}
            aria-activedescendant={selection && `${id}-${Math.min(cursor, cells.length - 1)}`}
            {...handlers}
          >
            {Array.from({ length: rows }, (_, line) => (
              <div key={line} role="row">
                {cells.flatMap(({ row, column }, index) =>
                  row === line + 1 ? [cell(index, row, column)] : [],
                )}
              </div>
            ))}
          </div>
          <Picture svg={svg} />
        </div>
      </div>
      {selection && columns > MOST_COLUMNS && (
        <Button label="Large cells" isPressed={isZoomed} onClick={() => setZoomed(!isZoomed)} />
      )}
    </div>
  );
}
