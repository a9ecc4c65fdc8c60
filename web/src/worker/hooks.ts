import type { Progress } from "arcwise";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";

import { Connection, type Control, type WorkError } from "./client";

export interface Work<T> {
  value?: T;
  /** The value for earlier inputs, until there is a new one. */
  last?: T;
  error?: WorkError;
  progress?: Progress;
  isBusy: boolean;
}

/** Runs `work` whenever one of its inputs changes, and stops that for the earlier ones. */
export function useWork<T>(work: ((control: Control) => Promise<T>) | undefined, inputs: unknown[]): Work<T> {
  const turn = useMemo(() => new AbortController(), inputs);
  const [state, setState] = useState<Work<T> & { turn?: AbortController }>({ isBusy: true });
  useLayoutEffect(() => {
    const tell = (news: Work<T>): void => {
      if (!turn.signal.aborted) setState(({ last }) => ({ last, ...news, turn }));
    };
    work?.({ signal: turn.signal, onProgress: (progress) => tell({ progress, isBusy: true }) }).then(
      (value) => tell({ value, last: value, isBusy: false }),
      (error: WorkError) => tell({ error, isBusy: false }),
    );
    return () => turn.abort();
  }, [turn]);
  return state.turn === turn ? state : { last: state.last, isBusy: work !== undefined };
}

/** A worker that lasts as long as its inputs do. */
export function useConnection(inputs: unknown[]): Connection {
  const connection = useMemo(() => new Connection(), inputs);
  useEffect(() => () => connection.close(), [connection]);
  return connection;
}
