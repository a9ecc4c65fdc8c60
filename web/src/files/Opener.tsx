// Opens whatever is typed, pasted, dropped or chosen, on any screen.
import { signal } from "@preact/signals";
import type { PuzzleRecord } from "arcwise";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { emptyCells } from "../play/moves";
import { go } from "../route";
import { games } from "../storage/collection";
import { VERSION } from "../storage/records";
import { Button, Dialog, Field, FileButton, Pending } from "../ui/controls";
import { notify } from "../ui/notices";
import { isTyping, useEvent } from "../ui/useEvent";
import { sentence } from "../ui/words";
import { call } from "../worker/client";
import { useWork } from "../worker/hooks";

/** Only the first puzzles are read, so the rest of a huge file is not needed. */
const MOST_BYTES = 16 << 20;

/** The dialog shows while there is a request, which may have no input yet. */
export const opening = signal<{ input?: string | Blob; ignoreDrawings?: boolean }>();

async function play({ puzzle, title, position, warning }: PuzzleRecord): Promise<void> {
  const before = games.items.value.get(puzzle);
  if (position) {
    const { entries, marks: centre } = position;
    const left = emptyCells(entries, await call("describe", [puzzle]));
    games.put(puzzle, {
      version: VERSION,
      updated: Date.now(),
      title: title ?? "Sudoku",
      entries,
      centre,
      corner: [],
      left,
    });
    const restore = {
      label: "Go back to it",
      run: () => before && games.put(puzzle, { ...before, updated: Date.now() }),
    };
    if (before) notify("The file's position has replaced your game of this puzzle.", restore);
  }
  if (warning) notify(sentence(warning));
  opening.value = undefined;
  go({ screen: "play", puzzle });
}

function OpenDialog(): JSX.Element {
  const { input, ignoreDrawings = false } = opening.value ?? {};
  const [text, setText] = useState(typeof input === "string" ? input : "");
  const work = useWork(
    input === undefined
      ? undefined
      : async (control) => {
          const content =
            typeof input === "string"
              ? input
              : new Uint8Array(await input.slice(0, MOST_BYTES).arrayBuffer());
          return call("read", [content, ignoreDrawings], control);
        },
    [opening.value],
  );
  const { entries = [], errors = [], isCut } = work.value ?? {};
  useLayoutEffect(() => {
    if (entries[0] && entries.length === 1 && !errors.length) void play(entries[0]);
  }, [work.value]);
  return (
    <Dialog title="Open a puzzle" onClose={() => (opening.value = undefined)}>
      <Field
        label="Digits, a grid, or a link of f-puzzles, SudokuPad, Sudoku Maker or ISS"
        lines={5}
        value={text}
        onInput={setText}
      />
      <div class="even">
        <FileButton label="Choose a file" onFile={(file) => (opening.value = { input: file })} />
        <Button label="Open" isPrimary onClick={() => (opening.value = { input: text })} />
      </div>
      <p class="muted">You can also paste or drop on any screen. To type clues on a grid, use Set.</p>
      <Pending work={work} doing="Reading" />
      {errors.slice(0, 5).map((error) => (
        <p key={error} class="bad" role="alert">
          {sentence(error)}
        </p>
      ))}
      {errors.length > 5 && <p class="bad">{errors.length - 5} more could not be read.</p>}
      {errors.some((error) => error.includes("drawings")) && (
        <Button
          label="Open it without the drawn rules"
          onClick={() => (opening.value = { input, ignoreDrawings: true })}
        />
      )}
      {isCut && <p class="muted">Only the first {entries.length} puzzles are listed.</p>}
      <div class="chips">
        {entries.map((entry, index) => (
          <Button key={index} label={entry.title ?? `Puzzle ${index + 1}`} onClick={() => void play(entry)} />
        ))}
      </div>
    </Dialog>
  );
}

export function Opener(): JSX.Element | null {
  const take = (event: Event, data: DataTransfer | null): void => {
    const input = data?.files[0] ?? data?.getData("text/plain");
    if (!input || (isTyping(event) && typeof input === "string")) return;
    event.preventDefault();
    opening.value = { input };
  };
  useEvent("paste", (event) => take(event, event.clipboardData));
  useEvent("drop", (event) => take(event, event.dataTransfer));
  useEvent("dragover", (event) => event.preventDefault());
  return opening.value ? <OpenDialog /> : null;
}
