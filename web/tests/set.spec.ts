import { expect } from "@playwright/test";
import { describe, write } from "arcwise";

import { TOOLS } from "../src/set/tools";
import { test } from "./app";

test("each change gives the number of solutions, the true candidates, or the clash", async ({
  app,
  page,
}) => {
  await page.goto("./#set");
  await app.press("New draft", "4×4");
  await expect(page.getByRole("gridcell")).toHaveCount(16);
  await app.says("Many solutions");
  await page.getByLabel("Tool").selectOption("Thermometer");
  await app.drag("r1c1", "r1c2", "r1c3", "r1c4");
  await app.shows("r2c1", "empty, candidates 3 4");
  await page.getByLabel("Tool").selectOption("Clues");
  await app.enter("r2c1", "3");
  await app.enter("r3c1", "2");
  await app.enter("r3c2", "3");
  await app.enter("r2c3", "1");
  await app.says("One solution");
  await page.getByLabel("Tool").selectOption("Killer cage");
  await app.drag("r4c3", "r4c4");
  await page.getByLabel("Sum, if it has one").fill("7");
  await app.press("Add");
  await app.says("No solution");
  await app.says(/The cage of r4c3 and r4c4/);

  await page.reload();
  await app.press("Remove Killer cage 7 r4c3 r4c4");
  await app.says("One solution");
  await app.press("Export");
  for (const [target, link] of [
    ["SudokuPad", /sudokupad/],
    ["f-puzzles", /f-puzzles/],
    ["Interactive Sudoku Solver", /Thermo/],
  ] as const) {
    await page.getByLabel("As", { exact: true }).selectOption(target);
    await expect(page.getByLabel("The puzzle")).toHaveValue(link);
  }
  await app.press("Close", "Play it");
  await app.shows("r2c1", "clue 3");
  await app.says("Digits rise from the bulb");
});

test("a diagonal line is drawn with keys, and a rule that does not fit is refused", async ({ app, page }) => {
  await page.goto("./#set");
  await page.getByLabel("Tool").selectOption("Renban");
  await page.getByRole("grid").focus();
  for (const key of ["Space", "Control+ArrowDown", "Control+ArrowRight", "Space", "Enter"])
    await page.keyboard.press(key);
  await app.says("r1c1 r2c2");
  await page.getByLabel("Tool").selectOption("White dot");
  await app.drag("r5c5", "r6c6");
  await expect(page.getByRole("alert")).toBeVisible();
});

test("a half-drawn jigsaw says which region is short", async ({ app, page }) => {
  await page.goto("./#set");
  await page.getByLabel("Tool").selectOption("Jigsaw regions");
  await app.drag("r1c3", "r1c4");
  await app.says(/^Jigsaw: the region of r1c5 has 8 cells/);
  await app.drag("r3c4", "r3c3");
  await app.says("Many solutions");
});

test("every tool makes a rule that the package reads", async () => {
  const grid = await describe(".Shape~9x9");
  const cells = (...indexes: number[]) => indexes.flatMap((index) => grid.cells[index] ?? []);
  for (const { name, term } of TOOLS) {
    const starts =
      name === "Little killer"
        ? [
            [1, 11],
            [1, 9],
            [9, 19],
            [9, 1],
            [17, 7],
            [79, 71],
            [80, 70],
            [72, 64],
          ]
        : [
            [0, 1, 2, 3],
            [9, 18, 27, 36],
          ];
    for (const start of starts) {
      const text = await write(
        `.Shape~9x9${term(cells(...start), "3", grid)}`,
        name === "Little killer" ? "json" : "iss-text",
      );
      const [first] = cells(...start.slice(1));
      expect(text, name).toMatch(
        name === "Little killer" ? `R${first?.row}C${first?.column}` : /^\.Shape~9x9\../,
      );
    }
  }
});
