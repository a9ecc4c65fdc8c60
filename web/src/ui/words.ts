/** A name such as `anti-knight` as a label. */
export function label(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/(?<!^anti|^non)-/g, " ");
}

/** One of the package's messages as a sentence. */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1).replace(/\.?$/, ".");
}
