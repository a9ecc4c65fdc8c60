import { useState } from "preact/hooks";

import type { Collection } from "./collection";

export interface History<T> {
  value: T;
  change: (next: Partial<T>) => void;
  undo?: () => void;
  redo?: () => void;
}

/** A stored record with undo. A change from another tab clears that, so as not to be undone unseen. */
export function useHistory<T extends { updated: number }>(
  collection: Collection<T>,
  id: string,
  blank: T,
): History<T> {
  const value = collection.items.value.get(id) ?? blank;
  const [stacks, setStacks] = useState({ past: [] as T[], future: [] as T[], updated: 0 });
  const { past, future } = stacks.updated === value.updated ? stacks : { past: [], future: [] };
  const save = (next: T, past: T[], future: T[]): void => {
    const updated = Math.max(Date.now(), value.updated + 1);
    collection.put(id, { ...next, updated });
    setStacks({ past, future, updated });
  };
  const [before, after] = [past.at(-1), future.at(-1)];
  return {
    value,
    change: (next) => save({ ...value, ...next }, [...past, value], []),
    undo: before && (() => save(before, past.slice(0, -1), [...future, value])),
    redo: after && (() => save(after, [...past, value], future.slice(0, -1))),
  };
}
