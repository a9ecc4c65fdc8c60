// Against published answers and counts.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as arcwise from "arcwise";

// Wikipedia's example, and Arto Inkala's puzzle of 2012.
const EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const HARD_SOLUTION = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
const IMPOSSIBLE = `531${EASY.slice(3)}`;

test("solves and counts", async () => {
  assert.deepEqual(await arcwise.solve(EASY), {
    status: "unique",
    solution: SOLUTION,
    digits: [...SOLUTION].map(Number),
  });
  assert.equal((await arcwise.solve(IMPOSSIBLE)).status, "no solution");
  assert.deepEqual(await arcwise.count(".".repeat(16)), { count: 288, exact: true });
  assert.deepEqual(await arcwise.count(".Shape~4x4.Diagonal~1.Diagonal~-1"), { count: 48, exact: true });
  assert.deepEqual(await arcwise.count(".".repeat(81), { limit: 5 }), { count: 5, exact: false });
  assert.deepEqual((await arcwise.candidates(".Cage~24~R1C1~R1C2~R1C3"))[0], [7, 8, 9]);
});

test("long work reports progress, and stops", async () => {
  for (const start of [
    (options) => arcwise.count(".".repeat(81), { limit: Infinity, ...options }),
    (options) => arcwise.generate({ rating: [11, 11.9], ...options }),
    (options) => arcwise.explain(HARD, options),
  ]) {
    const stop = new AbortController();
    await assert.rejects(start({ signal: stop.signal, onProgress: () => stop.abort() }), {
      name: "AbortError",
    });
    await assert.rejects(start({ timeoutMs: 5 }), { kind: "timeout" });
  }
});

test("bad input throws its place and cause", async () => {
  await assert.rejects(arcwise.read(`${EASY}\n${EASY.slice(1)}`), {
    line: 2,
    column: 1,
    message: /80 cells/,
  });
  await assert.rejects(arcwise.solve(7), { kind: "input", message: /string/ });
  await assert.rejects(arcwise.generate({ level: "simple" }), { message: /simple/ });
  await assert.rejects(arcwise.hint(EASY, { position: { entries: [1] } }), { message: /expected 81/ });
  await assert.rejects(arcwise.rate(".".repeat(81)), { kind: "multiple solutions" });
  await assert.rejects(arcwise.write(".AntiKing", "grid"), arcwise.ArcwiseError);
  await assert.rejects(arcwise.modelSolutions("{").next(), { message: /line 1/ });
});

test("every format reads back", async () => {
  for (const format of ["line", "grid", "csv", "json", "f-puzzles", "sudokupad", "iss", "iss-text"]) {
    const bytes = Buffer.from(`\ufeff${await arcwise.write(EASY, format)}`, "utf16le");
    assert.equal((await arcwise.solve((await arcwise.read(bytes))[0].puzzle)).solution, SOLUTION, format);
  }
  const titled = await arcwise.write(EASY, "line", { title: "<b>&", author: "A" });
  assert.equal((await arcwise.describe(titled)).title, "<b>&");
});

test("unusual boxes are kept", async () => {
  // The two 1s share a flat box, but not a tall one.
  const [{ puzzle }] = await arcwise.read(`1.......1${".".repeat(27)}`, { box: "3x2" });
  for (const format of ["line", "grid", "csv", "json"]) {
    assert.equal(
      (await arcwise.solve(await arcwise.write(puzzle, format))).status,
      "multiple solutions",
      format,
    );
  }
});

test("finds a player's mistake, and a slip in copying", async () => {
  const rows = (cells) => cells.replace(/.{9}/g, "$&\n");
  const [{ puzzle, position }] = await arcwise.read(`[Puzzle]\n${rows(EASY)}[State]\n${rows(IMPOSSIBLE)}`);
  assert.deepEqual(
    (await arcwise.mistakes(puzzle, position)).map(({ cell }) => cell),
    [2],
  );
  assert.ok((await arcwise.slips(IMPOSSIBLE)).some((slip) => slip.puzzle === EASY));
  assert.ok((await arcwise.contradiction(IMPOSSIBLE)).clues.includes(2));
});

test("a path keeps the solution, and ends in it", async () => {
  const path = await arcwise.explain(HARD);
  for (const { place, eliminate, rule } of path.steps) {
    assert.notEqual(rule, "guess");
    assert.ok(place.every(({ cell, digit }) => Number(HARD_SOLUTION[cell]) === digit));
    assert.ok(eliminate.every(({ cell, digit }) => Number(HARD_SOLUTION[cell]) !== digit));
  }
  assert.equal(path.candidates(path.steps.length).join(""), HARD_SOLUTION);
  assert.match(path.draw(0), /^<svg/);
  assert.equal((await arcwise.rate(EASY)).rating, 1.2);
});

test("a seed gives the puzzle that it gives natively", async () => {
  const native = ".38..2..56...........4..7...1.9.....3.78.....8.5...4...4...9.1..5.6.438....7....6";
  assert.deepEqual(await arcwise.generate({ seed: 1 }), [native]);
  for (const puzzle of await arcwise.generate({
    seed: 1,
    count: 2,
    size: 6,
    variants: ["killer", "jigsaw"],
  })) {
    assert.equal((await arcwise.count(puzzle)).count, 1);
  }
});

test("draws", async () => {
  assert.match(await arcwise.svg(EASY, { title: "<b>" }), />&lt;b&gt;</);
  assert.equal(Buffer.from(await arcwise.png(EASY)).toString("latin1", 1, 4), "PNG");
  const pdf = Buffer.from(await arcwise.pdf([EASY, IMPOSSIBLE], { title: "Судоку", perPage: 1 }));
  assert.equal(pdf.toString("latin1").match(/MediaBox/g).length, 2 + 1);
});

test("every strategy finds the first solution of eight queens, and of a puzzle", async () => {
  for (const strategy of ["backtrack", "forward-checking", "mac-binary", "mac", "probing"]) {
    const queens = await arcwise.watch({ queens: 8 }, { strategy, order: "input" });
    const frames = [queens.step()];
    while (frames.at(-1).event !== "solved") frames.push(queens.step());
    const { domains, statistics } = frames.at(-1);
    assert.deepEqual(domains.flat(), [1, 5, 8, 6, 3, 7, 2, 4], strategy);
    assert.equal(
      frames.filter(({ event }) => ["dead end", "backtrack"].includes(event)).length,
      statistics.failures,
    );
    assert.equal(
      (await arcwise.watch({ puzzle: EASY }, { strategy })).step(Infinity).domains.join(""),
      SOLUTION,
    );
    assert.equal((await arcwise.watch({ queens: 3 }, { strategy })).step(Infinity).event, "no solution");
  }
});

test("optimises a saved model, with exact integers", async () => {
  const model = `{"format": "arcwise-model", "version": 1, "names": [["x", 0], ["y", 1]],
    "variables": [{"domain": [[0, 9007199254740995]]}, {"domain": [[2, 7]]}],
    "constraints": [{"kind": "linear", "relation": "at_most", "terms": [[1, 0], [1, 1]],
      "bound": 9007199254740995, "domain_consistent": false}],
    "hints": [], "objectives": [{"maximize": 0}]}`;
  let best;
  for await (best of arcwise.modelSolutions(model, { timeoutMs: 20_000 }));
  assert.deepEqual(best.named, { x: 9007199254740993n, y: 2 });
});
