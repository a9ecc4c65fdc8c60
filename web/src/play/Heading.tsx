import type { Description, Grade } from "arcwise";
import { FolderInput, Plus, Printer, Share2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { NewDialog } from "../files/NewDialog";
import { opening } from "../files/Opener";
import { PrintDialog } from "../files/PrintDialog";
import { ShareDialog } from "../files/ShareDialog";
import { blankDraft, startDraft } from "../set/draft";
import { Button } from "../ui/controls";
import { graded, label } from "../ui/words";

interface Props {
  puzzle: string;
  title: string;
  description: Description;
  grade?: Grade;
}

export function Heading({ puzzle, title, description: { author }, grade }: Props): JSX.Element {
  const [dialog, setDialog] = useState<"new" | "print" | "share">();
  const close = (): void => setDialog(undefined);
  const rating = grade && graded(grade);
  return (
    <header class="row">
      <div class="grow">
        <h1>{title}</h1>
        <p class="muted" title={grade?.technique ? `Its hardest step: ${label(grade.technique)}` : undefined}>
          {[author && `by ${author}`, rating].filter(Boolean).join(" · ") || "\u00a0"}
        </p>
      </div>
      <Button label="Open" icon={FolderInput} isTerse onClick={() => (opening.value = {})} />
      <Button label="Print" icon={Printer} isTerse onClick={() => setDialog("print")} />
      <Button label="Share" icon={Share2} isTerse onClick={() => setDialog("share")} />
      <Button label="New" icon={Plus} isPrimary onClick={() => setDialog("new")} />
      {dialog === "new" && <NewDialog onClose={close} onType={() => startDraft(blankDraft(9))} />}
      {dialog === "print" && <PrintDialog puzzle={puzzle} heading={title} onClose={close} />}
      {dialog === "share" && <ShareDialog puzzle={puzzle} onClose={close} />}
    </header>
  );
}
