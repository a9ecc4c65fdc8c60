import { Download, Trash2 } from "lucide-preact";
import type { JSX } from "preact";

import { download } from "../files/download";
import { type Route, href } from "../route";
import { backup, restore } from "../storage/backup";
import { type Collection, drafts, games } from "../storage/collection";
import { Button, FileButton } from "../ui/controls";
import { dismiss, notify } from "../ui/notices";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });

interface Props<T extends { updated: number }> {
  name: string;
  none: string;
  collection: Collection<T>;
  to: (id: string) => Route;
  summary: (item: T) => string;
}

function Shelf<T extends { updated: number; title: string }>({
  name,
  none,
  collection,
  to,
  summary,
}: Props<T>): JSX.Element {
  const remove = (id: string, item: T): void => {
    const text = `${item.title || "The draft"} is deleted.`;
    collection.remove(id);
    notify(text, {
      label: "Undo",
      run: () => {
        collection.put(id, item);
        dismiss(text);
      },
    });
  };
  return (
    <section class="card" aria-label={name}>
      <h2>{name}</h2>
      {collection.sorted.length === 0 && <p class="muted">{none}</p>}
      <ul class="list">
        {collection.sorted.map(([id, item]) => (
          <li key={id}>
            <div class="grow">
              <a href={href(to(id))}>
                <strong>{item.title || "Untitled"}</strong>
              </a>
              <p class="muted">
                {summary(item)} · {DATE.format(new Date(item.updated).getTime() || 0)}
              </p>
            </div>
            <Button
              label={`Delete ${item.title || "Untitled"}`}
              icon={Trash2}
              isTerse
              onClick={() => remove(id, item)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Saved(): JSX.Element {
  return (
    <div class="stack shelves">
      <header class="row">
        <h1>Saved</h1>
        <FileButton
          label="Import"
          onFile={(file) => void file.text().then((text) => notify(restore(text)))}
        />
        <Button
          label="Export all"
          icon={Download}
          isPrimary
          onClick={() => download("arcwise-backup.json", "application/json", backup())}
        />
      </header>
      <Shelf
        name="Games"
        none="A game is saved from its first move."
        collection={games}
        to={(puzzle) => ({ screen: "play", puzzle })}
        summary={({ left }) => (left ? `${left} cells left` : "Full")}
      />
      <Shelf
        name="Drafts"
        none="What you draw under Set is saved here."
        collection={drafts}
        to={(draft) => ({ screen: "set", draft })}
        summary={({ clues, rules }) => `Clues: ${Object.keys(clues).length} · Rules: ${rules.length}`}
      />
      <p class="muted">All of this is kept in this browser only, and nothing is sent anywhere.</p>
    </div>
  );
}
