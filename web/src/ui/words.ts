import type { Grade } from "arcwise";

/** A name such as `anti-knight` as a label. */
export function label(name: string): string {
  return name.replace(/(?<!^anti|^non|^xy?)-/g, " ").replace(/^(xy|.)/, (start) => start.toUpperCase());
}

/** One of the package's messages as a sentence. */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1).replace(/\.?$/, ".");
}

export function graded({ level, rating, exact }: Grade): string {
  return `${label(level)} · ${rating.toFixed(1)}${exact ? "" : "+"}`;
}
