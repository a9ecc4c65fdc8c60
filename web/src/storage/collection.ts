// Each record has a key of its own, so that two tabs never write over each other's other work.
import { signal } from "@preact/signals";
import * as v from "valibot";

import { notify } from "../ui/notices";
import { DRAFT, GAME } from "./records";

const UNSAVED =
  "This browser's storage is full or blocked. You can go on, but export your work from Saved before you leave.";
const FOREIGN =
  "Some saved work is damaged or from a newer version. It is left as it is, and changes to it are not saved.";

export class Collection<T extends { updated: number }> {
  readonly items = signal<ReadonlyMap<string, T>>(new Map());
  /** What could not be written, and what must not be written over. */
  readonly #unsaved = new Map<string, T>();
  readonly #foreign = new Set<string>();

  constructor(
    private readonly prefix: string,
    private readonly schema: v.GenericSchema<T>,
  ) {
    this.#load();
    addEventListener("storage", () => this.#load());
    // A tab that slept has missed the events.
    document.addEventListener("visibilitychange", () => this.#load());
  }

  /** The most recent first. */
  get sorted(): [string, T][] {
    return [...this.items.value].sort(([, a], [, b]) => b.updated - a.updated);
  }

  put(id: string, item: T): void {
    this.items.value = new Map(this.items.value).set(id, item);
    this.#unsaved.set(id, item);
    if (this.#foreign.has(id)) return;
    try {
      localStorage.setItem(this.prefix + id, JSON.stringify(item));
      this.#unsaved.delete(id);
    } catch {
      notify(UNSAVED);
    }
  }

  remove(id: string): void {
    this.#unsaved.delete(id);
    try {
      if (!this.#foreign.has(id)) localStorage.removeItem(this.prefix + id);
    } catch {
      notify(UNSAVED);
    }
    this.#load();
  }

  #load(): void {
    const items = new Map<string, T>();
    for (const [id, text] of this.#stored()) {
      const result = v.safeParse(v.pipe(v.string(), v.parseJson(), this.schema), text);
      if (result.success) {
        const known = this.items.value.get(id);
        items.set(id, known && JSON.stringify(known) === text ? known : result.output);
      } else if (!this.#foreign.has(id)) {
        this.#foreign.add(id);
        notify(FOREIGN);
      }
    }
    this.items.value = new Map([...items, ...this.#unsaved]);
  }

  #stored(): [string, string][] {
    try {
      const own = Object.entries<string>(localStorage).filter(([key]) => key.startsWith(this.prefix));
      return own.map(([key, text]) => [key.slice(this.prefix.length), text]);
    } catch {
      return [];
    }
  }
}

export const games = new Collection("arcwise:game:", GAME);
export const drafts = new Collection("arcwise:draft:", DRAFT);
