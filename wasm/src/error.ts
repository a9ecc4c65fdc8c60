/** What went wrong: the input, the time, or a puzzle that is not as the call needs it. */
export type ErrorKind = "input" | "timeout" | "no solution" | "multiple solutions" | "finished";

export interface Fault {
  kind: ErrorKind;
  message: string;
  line?: number;
  column?: number;
}

/** Every error of the package, but that of an aborted signal, which is the signal's reason. */
export class ArcwiseError extends Error {
  override readonly name = "ArcwiseError";
  readonly kind: ErrorKind;
  /** The place in a text that could not be read, from 1. The message names it too. */
  readonly line?: number;
  readonly column?: number;

  constructor({ kind, message, line, column }: Fault) {
    super(message);
    this.kind = kind;
    this.line = line;
    this.column = column;
  }
}

/** Calls into a module, which throws its errors as JSON. */
export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw typeof error === "string" ? new ArcwiseError(JSON.parse(error)) : error;
  }
}

/** The bindings would take anything else for a broken string. */
export function text(value: unknown, name = "a puzzle"): string {
  if (typeof value === "string") return value;
  throw new ArcwiseError({
    kind: "input",
    message: `${name} is a string, and this is of the type ${typeof value}`,
  });
}
