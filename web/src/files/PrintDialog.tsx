import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Button, Chips, Dialog, Field, Pending, Select } from "../ui/controls";
import { type Control, WorkError, call } from "../worker/client";
import { useWork } from "../worker/hooks";
import { download } from "./download";
import { KindFields, USUAL, request } from "./Kind";

const COUNTS = [0, 6, 12, 24, 60, 120];
const PAPERS = ["a4", "a5", "letter"] as const;
const EXTRAS = ["answers", "large-print"] as const;

export function PrintDialog({
  puzzle,
  heading,
  onClose,
}: {
  puzzle: string;
  heading: string;
  onClose: () => void;
}): JSX.Element {
  const [count, setCount] = useState(0);
  const [kind, setKind] = useState(USUAL);
  const [title, setTitle] = useState(heading);
  const [paper, setPaper] = useState<(typeof PAPERS)[number]>("a4");
  const [extras, setExtras] = useState<(typeof EXTRAS)[number][]>(["answers"]);
  const [order, setOrder] = useState<object>();
  const print = async (control: Control): Promise<boolean> => {
    const puzzles = count ? await call("generate", [{ ...request(kind), count }], control) : [puzzle];
    const layout = {
      title,
      paper,
      answers: extras.includes("answers"),
      largePrint: extras.includes("large-print"),
      perPage: count ? undefined : 1,
    };
    const file = await call("pdf", [puzzles, layout], control).catch((error: WorkError) => {
      throw error.kind === "fault" && !navigator.onLine
        ? new WorkError("printing needs the network the first time, to load its fonts", "fault")
        : error;
    });
    download("sudoku.pdf", "application/pdf", file);
    return true;
  };
  const work = useWork(order && print, [order]);
  return (
    <Dialog title="Print" onClose={onClose}>
      <div class="even">
        <Select
          label="What"
          value={count}
          options={COUNTS}
          name={(own) => (own ? `${own} new puzzles` : "This puzzle")}
          onChange={setCount}
        />
        <Select label="Paper" value={paper} options={PAPERS} onChange={setPaper} />
      </div>
      {count > 0 && <KindFields kind={kind} onChange={setKind} />}
      <Field label="Title" value={title} onInput={setTitle} />
      <Chips label="With" options={EXTRAS} chosen={extras} onChange={setExtras} />
      <Pending work={work} doing={`Working: ${work.progress?.found ?? 0} of ${count || 1}`} />
      {work.value && (
        <p class="good" role="status">
          The file is among your downloads.
        </p>
      )}
      <Button
        label={work.isBusy ? "Stop" : "Make the PDF"}
        isPrimary
        onClick={() => setOrder(work.isBusy ? undefined : {})}
      />
    </Dialog>
  );
}
