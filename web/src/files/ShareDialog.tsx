import type { Format, Notes } from "arcwise";
import { Copy, Download } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { href } from "../route";
import { Button, Dialog, Pending, Select } from "../ui/controls";
import { call } from "../worker/client";
import { useWork } from "../worker/hooks";
import { download } from "./download";

const TARGETS: { name: string; format: Format; isOwn?: boolean }[] = [
  { name: "A link to this app", format: "line", isOwn: true },
  { name: "SudokuPad", format: "sudokupad" },
  { name: "f-puzzles", format: "f-puzzles" },
  { name: "Interactive Sudoku Solver", format: "iss" },
  { name: "ISS text", format: "iss-text" },
  { name: "One line", format: "line" },
  { name: "A grid", format: "grid" },
  { name: "JSON", format: "json" },
];

export function ShareDialog({
  puzzle,
  notes = {},
  onClose,
}: {
  puzzle: string;
  notes?: Notes;
  onClose: () => void;
}): JSX.Element {
  const [target, setTarget] = useState(TARGETS[0]);
  const [status, setStatus] = useState("");
  const work = useWork(
    async (control) => {
      const text = await call("write", [puzzle, target?.format ?? "line", notes], control);
      return target?.isOwn ? new URL(href({ screen: "play", puzzle: text }), location.href).href : text;
    },
    [target],
  );
  const text = work.value;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text ?? "");
      setStatus("Copied.");
    } catch {
      setStatus("The browser refused. Select the text, and copy it.");
    }
  };
  const picture = async (): Promise<void> =>
    download("sudoku.svg", "image/svg+xml", await call("svg", [puzzle, { title: notes.title }]));
  return (
    <Dialog title="Share" onClose={onClose}>
      <Select
        label="As"
        value={target}
        options={TARGETS}
        name={(own) => own?.name ?? ""}
        onChange={(own) => {
          setTarget(own);
          setStatus("");
        }}
      />
      <textarea
        aria-label="The puzzle"
        readOnly
        rows={5}
        value={text ?? ""}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Pending work={work} doing="Writing" />
      <div class="even">
        <Button
          label="Picture"
          icon={Download}
          onClick={() => void picture().catch((error: Error) => setStatus(error.message))}
        />
        <Button label="Copy" icon={Copy} isPrimary onClick={text ? () => void copy() : undefined} />
      </div>
      <p class="muted" role="status">
        {status || "A link holds the whole puzzle, without your entries."}
      </p>
    </Dialog>
  );
}
