import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";
import { write } from "arcwise";

import { EASY, SOLUTION, test } from "./app";

test("the first screen is a puzzle, and a new one is as asked", async ({ app, page }) => {
  await page.goto("./");
  await expect(page.getByRole("gridcell")).toHaveCount(81);
  await app.press("New");
  await page.getByLabel("Level").selectOption("Any");
  await page.getByLabel("Size").selectOption("6×6");
  await app.press("Killer", "Make it");
  await expect(page.getByRole("gridcell")).toHaveCount(36);
  await app.says("The digits in a cage differ");
});

test("entries, marks, undo and checking", async ({ app }) => {
  await app.open();
  await app.says("Easy · 1.2");
  await app.press("Corner");
  await app.enter("r1c4", "1");
  await app.press("Centre", "6", "2");
  await app.shows("r1c4", "empty, centre marks 2 6, corner marks 1");
  await app.press("Digit");
  await app.enter("r1c3", "1");
  await app.press("Check");
  await app.says("The 1 in r1c3 is wrong.");
  await app.press("Undo");
  await app.shows("r1c3", "empty");
  await app.press("Redo");
  await app.shows("r1c3", "entry 1");
});

test("a hint comes in degrees, and the path and the solution leave the game alone", async ({ app, page }) => {
  await app.open();
  await app.press("Hint");
  await app.says("Look at box 2.");
  await app.press("Which technique?");
  await app.says("Hidden single");
  await app.press("Show the step", "Apply");
  await app.shows("r1c6", `entry ${SOLUTION[5]}`);
  await app.press("Path", "Next step");
  await app.says("2 of 50");
  await app.press("Solution");
  await expect(page.getByRole("grid")).toHaveText(SOLUTION);
  await app.press("Close");
  await app.shows("r1c3", "empty");
});

test("a game is finished by keys alone", async ({ app, page }) => {
  await app.open(`.3.${SOLUTION.slice(3)}`);
  while (!(await page.getByRole("grid").evaluate((grid) => grid === document.activeElement)))
    await page.keyboard.press("Tab");
  for (const key of ["ArrowRight", "Shift+Digit7"]) await page.keyboard.press(key);
  await app.shows("r1c1", "empty, corner marks 7");
  for (const key of ["5", "ArrowRight", "ArrowRight", "4"]) await page.keyboard.press(key);
  await app.says("Solved.");
});

test("a dropped game opens at its position, and bad text names its fault", async ({ app, page }) => {
  await app.open(SOLUTION);
  const rows = (cells: string) => cells.replace(/.{9}/g, "$&\r\n");
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "game.sdk"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    `[Puzzle]\r\n${rows(EASY)}[State]\r\n${rows(`534${EASY.slice(3)}`)}`,
  );
  await app.shows("r1c3", "entry 4");
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, EASY.slice(1));
  await app.says(/Line 1, column 1: 80 cells/);
});

test("a file opens in each encoding", async ({ app, page }) => {
  const wide = Buffer.from(`\ufeff# Rätsel\r\n${EASY.replaceAll(".", "·")}`, "utf16le");
  const windows = Buffer.from(EASY.replaceAll(".", "\x95"), "latin1");
  for (const buffer of [
    wide,
    Buffer.from(wide).swap16(),
    wide.subarray(2),
    windows,
    Buffer.from(`\ufeff${EASY}`),
  ]) {
    await app.open(SOLUTION);
    await app.shows("r1c3", "clue 4");
    await app.press("Open");
    await page.locator("input[type=file]").setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
    await app.shows("r1c3", "empty");
  }
});

test("a puzzle that was copied wrongly can be mended", async ({ app }) => {
  await app.open(`531${EASY.slice(3)}`);
  await app.says("This puzzle has no solution");
  await app.go("r1c3 is empty.");
  await app.shows("r1c3", "empty");
});

test("a title and rules stay text", async ({ app, page }) => {
  const markup = '<i id="injected">x</i>';
  await app.open(await write(EASY, "line", { title: markup, author: markup, ruleset: markup }));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("a booklet is printed, with a module that loads only then", async ({ app, page, context }) => {
  const loaded: string[] = [];
  context.on("request", (request) => loaded.push(request.url()));
  await app.open();
  await app.press("Print");
  await page.getByLabel("What").selectOption("12 new puzzles");
  expect(loaded.join()).not.toContain("print_bg");
  const [file] = await Promise.all([page.waitForEvent("download"), app.press("Make the PDF")]);
  expect(readFileSync(await file.path(), "latin1").match(/MediaBox/g)).toHaveLength(2 + 1);
  expect(loaded.join()).toContain("print_bg");
});
