import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

import type { Work } from "../worker/hooks";
import { label as labelOf, sentence } from "./words";

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  /** Without it, the button is disabled. It keeps the focus all the same. */
  onClick?: () => void;
  isPrimary?: boolean;
  isPressed?: boolean;
  /** Shows only the icon. */
  isTerse?: boolean;
}

export function Button({
  label,
  icon: Icon,
  onClick,
  isPrimary,
  isPressed,
  isTerse,
}: ButtonProps): JSX.Element {
  const named = isTerse ? { "aria-label": label, title: label } : {};
  return (
    <button
      type="button"
      class={isPrimary ? "primary" : isTerse ? "terse" : ""}
      aria-disabled={!onClick}
      aria-pressed={isPressed}
      onClick={onClick}
      {...named}
    >
      {Icon && <Icon size={18} aria-hidden />}
      {!isTerse && <span>{label}</span>}
    </button>
  );
}

interface SelectProps<T> {
  label: string;
  value: T;
  options: readonly T[];
  name?: (option: T) => string;
  onChange: (option: T) => void;
}

export function Select<T>({
  label,
  value,
  options,
  name = (option) => labelOf(String(option)),
  onChange,
}: SelectProps<T>): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={options.indexOf(value)}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex] ?? value)}
      >
        {options.map((option, index) => (
          <option key={index} value={index}>
            {name(option)}
          </option>
        ))}
      </select>
    </div>
  );
}

interface FieldProps {
  label: string;
  value: string;
  lines?: number;
  isNumeric?: boolean;
  onInput: (text: string) => void;
}

export function Field({ label, value, lines, isNumeric, onInput }: FieldProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {lines ? (
        <textarea
          id={id}
          rows={lines}
          value={value}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      ) : (
        <input
          id={id}
          value={value}
          autocomplete="off"
          inputMode={isNumeric ? "numeric" : "text"}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </div>
  );
}

interface ChipsProps<T> {
  label: string;
  options: readonly T[];
  chosen: readonly T[];
  isDisabled?: boolean;
  onChange: (chosen: T[]) => void;
}

/** Names of which any may be chosen. */
export function Chips<T extends string>({
  label,
  options,
  chosen,
  isDisabled,
  onChange,
}: ChipsProps<T>): JSX.Element {
  const toggle = (option: T) => () =>
    onChange(options.filter((own) => chosen.includes(own) !== (own === option)));
  return (
    <fieldset class="chips">
      <legend>{label}</legend>
      {options.map((option) => (
        <Button
          key={option}
          label={labelOf(option)}
          isPressed={chosen.includes(option)}
          onClick={isDisabled ? undefined : toggle(option)}
        />
      ))}
    </fieldset>
  );
}

export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = (): void => {
    for (const file of input.current?.files ?? []) onFile(file);
    if (input.current) input.current.value = "";
  };
  return (
    <>
      <Button label={label} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden onChange={take} />
    </>
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onCancel={onClose}>
      <header class="row">
        <h2>{title}</h2>
        <Button label="Close" icon={X} isTerse onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

/** What is said while work runs, or once it has failed. */
export function Pending({ work, doing }: { work: Work<unknown>; doing: string }): JSX.Element | null {
  if (work.error)
    return (
      <p class="bad" role="alert">
        {sentence(work.error.message)}
      </p>
    );
  return work.isBusy ? <p class="busy">{doing}…</p> : null;
}
