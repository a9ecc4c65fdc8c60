import type { JSX } from "preact";

import type { History } from "../storage/useHistory";
import { isTyping, useEvent } from "../ui/useEvent";

interface Props {
  symbols: string[];
  /** The digit is 0 to erase. The key comes with it, if it was typed. */
  onDigit: (digit: number, key?: KeyboardEvent) => void;
  history: Pick<History<unknown>, "undo" | "redo">;
  isUsedUp?: (digit: number) => boolean;
}

/** The digits as buttons, and as keys with those for erasing and undoing. */
export function Keypad({ symbols, onDigit, history, isUsedUp }: Props): JSX.Element {
  useEvent("keydown", (event) => {
    if (isTyping(event)) return;
    const [key, isCommand] = [event.key.toUpperCase(), event.ctrlKey || event.metaKey];
    // With Shift, or on a French keyboard, a digit's key types something else.
    const typed = /^Digit(\d)$/.exec(event.code)?.[1] ?? (isCommand && !/\d/.test(key) ? "" : key);
    const digit = symbols.findIndex((symbol) => symbol.toUpperCase() === typed) + 1;
    if (isCommand && (key === "Z" || key === "Y"))
      (key === "Y" || event.shiftKey ? history.redo : history.undo)?.();
    else if (digit || key === "BACKSPACE" || key === "DELETE") onDigit(digit, event);
    else return;
    event.preventDefault();
  });
  const across = Math.ceil(symbols.length / Math.ceil(symbols.length / 10));
  return (
    <div
      class="keypad"
      role="group"
      aria-label="Digits"
      style={{ "--across": across, "--square": Math.ceil(Math.sqrt(symbols.length)) }}
    >
      {symbols.map((symbol, index) => (
        <button
          key={symbol}
          type="button"
          aria-disabled={false}
          class={isUsedUp?.(index + 1) ? "used" : ""}
          onClick={() => onDigit(index + 1)}
        >
          {symbol}
        </button>
      ))}
    </div>
  );
}
