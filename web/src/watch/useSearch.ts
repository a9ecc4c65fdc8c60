import type { Frame, Subject, WatchOptions } from "arcwise";
import { useState } from "preact/hooks";

import { type Work, useConnection, useWork } from "../worker/hooks";

export interface Search {
  start: Work<unknown>;
  frame?: Frame;
  before?: Frame;
  isOver: boolean;
  step: (events: number) => Promise<void>;
}

/** One search on a worker of its own. It starts again whenever `round` changes. */
export function useSearch(subject: Subject, options: WatchOptions, round: object): Search {
  const connection = useConnection([round]);
  const start = useWork(() => connection.call("openWatch", [subject, options]), [connection]);
  const [seen, setSeen] = useState<{ round: object; frame?: Frame; before?: Frame }>();
  const { frame, before } = seen?.round === round ? seen : {};
  const isOver = !!start.error || frame?.event === "solved" || frame?.event === "no solution";
  const step = async (events: number): Promise<void> => {
    if (isOver) return;
    const next = await connection.call("stepWatch", [events]);
    setSeen((old) => ({
      round,
      frame: next,
      before: old?.round === round && events === 1 ? old.frame : undefined,
    }));
  };
  return { start, frame, before, isOver, step };
}
