// The only code that calls the package. It serves one request at a time.
import {
  ArcwiseError,
  type BookletOptions,
  type GenerateOptions,
  type Path,
  type Position,
  type Progress,
  type Subject,
  type Watch,
  type WatchOptions,
  candidates,
  contradiction,
  describe,
  explain,
  generate,
  hint,
  mistakes,
  pdf,
  pencilMarks,
  preferSpeed,
  rate,
  read,
  slips,
  solve,
  svg,
  watch,
  write,
} from "arcwise";

/** The milliseconds for work that nobody asked for. */
const PATIENCE = { timeoutMs: 30_000 };
const MOST_READ = 500;

const onProgress = (progress: Progress): void => postMessage({ progress });
let path: Path | undefined;
let search: Watch | undefined;

const api = {
  describe,
  write,
  svg,
  mistakes,
  pencilMarks,
  candidates,
  contradiction,
  solve: (puzzle: string) => solve(puzzle, { onProgress }),
  rate: (puzzle: string) => rate(puzzle, PATIENCE),
  slips: (puzzle: string) => slips(puzzle, PATIENCE),
  generate: (options: GenerateOptions) => generate({ ...options, onProgress }),
  pdf: (puzzles: string[], options: BookletOptions) => pdf(puzzles, { ...options, onProgress }),

  async read(input: string | Uint8Array, ignoreDrawings: boolean) {
    const errors: string[] = [];
    const entries = await read(input, {
      limit: MOST_READ,
      ignoreDrawings,
      onError: ({ message }) => errors.push(message),
    });
    return { entries, errors, isCut: entries.length + errors.length === MOST_READ };
  },

  async hint(puzzle: string, position: Position) {
    const wrong = await mistakes(puzzle, position);
    const found = wrong.length ? undefined : await hint(puzzle, { position });
    const step = found?.steps[0];
    return {
      wrong,
      next: found && step && { step, svg: found.draw(0, { bare: true }), marks: found.candidates(1) },
    };
  },

  async openPath(puzzle: string, position: Position, reach: "digit" | "end") {
    const wrong = await mistakes(puzzle, position);
    path = wrong.length
      ? undefined
      : await (reach === "digit" ? hint : explain)(puzzle, { position, degree: "digit" });
    return { wrong, steps: path?.steps ?? [] };
  },
  drawStep: (index: number) => path?.draw(index, { bare: true }),

  async openWatch(subject: Subject, options: WatchOptions) {
    search = await watch(subject, options);
  },
  stepWatch: (events: number) => search?.step(events, 40),
};

export type Api = typeof api;

onmessage = async ({ data }: MessageEvent<{ name: keyof Api; values: never[]; isDemanding: boolean }>) => {
  try {
    // Offline, the small module does the same work.
    if (data.isDemanding) preferSpeed().catch(() => undefined);
    postMessage({ value: await (api[data.name] as (...values: never[]) => unknown)(...data.values) });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    postMessage({ error: { message, kind: error instanceof ArcwiseError ? error.kind : "fault" } });
  }
};
