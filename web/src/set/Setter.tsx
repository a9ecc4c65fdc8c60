import { Play, Plus, Share2 } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { ShareDialog } from "../files/ShareDialog";
import { go, route } from "../route";
import { drafts } from "../storage/collection";
import { useHistory } from "../storage/useHistory";
import { Button, Dialog, Pending } from "../ui/controls";
import { notify } from "../ui/notices";
import { call } from "../worker/client";
import { useWork } from "../worker/hooks";
import { Bench } from "./Bench";
import { blankDraft, newId, objection, puzzleOf, startDraft } from "./draft";
import "./set.css";

const SIZES = [4, 5, 6, 7, 8, 9, 10, 12, 16];

function Workshop({ id }: { id: string }): JSX.Element {
  const history = useHistory(drafts, id, blankDraft(9));
  const { title, author, ruleset, shape } = history.value;
  const [dialog, setDialog] = useState<"new" | "share">();
  const close = (): void => setDialog(undefined);
  const [puzzle, notes] = [puzzleOf(history.value), { title, author, ruleset }];
  const rules = puzzleOf({ ...history.value, clues: {} });
  // Rules that do not fit yet, as half-drawn regions, leave the plain grid to work on.
  const grid = useWork(
    (control) => call("describe", [rules], control).catch(() => call("describe", [shape], control)),
    [rules],
  );
  const play = (): void =>
    void call("write", [puzzle, "line", notes]).then(
      (text) => go({ screen: "play", puzzle: text }),
      (error: Error) => notify(objection(error)),
    );
  return (
    <div class="desk">
      <header class="row">
        <h1>{title || "Set a puzzle"}</h1>
        <Button label="New draft" icon={Plus} isTerse onClick={() => setDialog("new")} />
        <Button label="Export" icon={Share2} isTerse onClick={() => setDialog("share")} />
        <Button label="Play it" icon={Play} isPrimary onClick={play} />
        {dialog === "share" && <ShareDialog puzzle={puzzle} notes={notes} onClose={close} />}
        {dialog === "new" && (
          <Dialog title="New draft" onClose={close}>
            <p class="muted">This one stays under Saved.</p>
            <div class="chips">
              {SIZES.map((size) => (
                <Button key={size} label={`${size}×${size}`} onClick={() => startDraft(blankDraft(size))} />
              ))}
            </div>
          </Dialog>
        )}
      </header>
      {grid.last ? (
        <Bench history={history} description={grid.last} />
      ) : (
        <Pending work={grid} doing="Loading" />
      )}
    </div>
  );
}

export function Setter(): JSX.Element | null {
  const { draft } = route.value;
  useLayoutEffect(() => {
    if (!draft) go({ screen: "set", draft: drafts.sorted[0]?.[0] ?? newId() }, { replace: true });
  }, [draft]);
  return draft ? <Workshop key={draft} id={draft} /> : null;
}
