import * as v from "valibot";

import { type Collection, drafts, games } from "./collection";
import { BACKUP, VERSION } from "./records";

export function backup(): string {
  return JSON.stringify({
    format: "arcwise-backup",
    version: VERSION,
    games: games.sorted,
    drafts: drafts.sorted,
  });
}

function merge<T extends { updated: number }>(collection: Collection<T>, items: [string, T][]): number {
  const newer = items.filter(([id, item]) => item.updated > (collection.items.value.get(id)?.updated ?? -1));
  for (const [id, item] of newer) collection.put(id, item);
  return newer.length;
}

/** Adds what is missing here or newer in the backup, and says what happened. */
export function restore(text: string): string {
  const { success, output, issues } = v.safeParse(v.pipe(v.string(), v.parseJson(), BACKUP), text);
  if (!success) {
    return `Nothing was imported, as this is no backup that this version reads. At ${v.getDotPath(issues[0]) ?? "its start"}: ${issues[0].message}`;
  }
  return `Imported: ${merge(games, output.games) + merge(drafts, output.drafts)} new or newer.`;
}
