// The address holds the screen and the puzzle after its #, which a browser never sends to a server.
import { signal } from "@preact/signals";

export const SCREENS = ["play", "set", "watch", "saved"] as const;
export type Screen = (typeof SCREENS)[number];

const VERSION = "1";

export interface Route {
  screen: Screen;
  puzzle?: string;
  draft?: string;
  /** The link is of a later version. */
  isForeign?: boolean;
}

function current(): Route {
  const [, name, query] = /^#([^?]*)\??(.*)/s.exec(location.hash) ?? [];
  const values = new URLSearchParams(query);
  return {
    screen: SCREENS.find((screen) => screen === name) ?? "play",
    puzzle: values.get("puzzle") ?? undefined,
    draft: values.get("draft") ?? undefined,
    isForeign: (values.get("v") ?? VERSION) !== VERSION,
  };
}

export const route = signal(current());
addEventListener("hashchange", () => (route.value = current()));

/** The puzzle that was last played, even if no move has saved it. */
export const latest = signal<string>();

export function href({ screen, puzzle, draft }: Route): string {
  const values = { ...(puzzle && { puzzle }), ...(draft && { draft }) };
  return puzzle || draft ? `#${screen}?${new URLSearchParams({ v: VERSION, ...values })}` : `#${screen}`;
}

export function go(to: Route, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", href(to));
  route.value = current();
}
