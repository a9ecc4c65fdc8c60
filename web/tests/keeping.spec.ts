import { expect } from "@playwright/test";

import { App, EASY, test } from "./app";

test("a game survives a reload and a second tab", async ({ app, page, context }) => {
  await app.open();
  await app.enter("r1c3", "4");
  const other = new App(await context.newPage(), app.isTouch);
  await other.page.goto("./");
  await other.enter("r1c4", "6");
  await app.shows("r1c4", "entry 6");
  await app.enter("r1c6", "8");
  await page.reload();
  for (const [cell, digit] of [
    ["r1c3", 4],
    ["r1c4", 6],
    ["r1c6", 8],
  ] as const)
    await app.shows(cell, `entry ${digit}`);
});

test("what version 1 stored opens, and what a later one stored is left alone", async ({ app, page }) => {
  const game =
    '{"version":1,"updated":1,"title":"Old","entries":[0,0,4],"centre":[[],[],[],[2,6]],"corner":[],"left":50}';
  const draft =
    '{"version":1,"updated":1,"title":"Mine","author":"","ruleset":"","shape":".Shape~6x6","rules":[".AntiKing"],"clues":{"R2C3":5}}';
  const later = '{"version":2}';
  await page.addInitScript((items) => Object.assign(localStorage, items), {
    [`arcwise:game:${EASY}`]: game,
    "arcwise:draft:a": draft,
    "arcwise:draft:b": later,
  });
  await page.goto("./");
  await app.shows("r1c4", "empty, centre marks 2 6");
  await app.says("from a newer version");
  await app.press("Dismiss");
  await app.go("Set");
  await app.shows("r2c3", "clue 5");
  await page.evaluate(() => (location.hash = "set?v=1&draft=b"));
  await app.enter("r9c9", "1");
  expect(await page.evaluate(() => localStorage.getItem("arcwise:draft:b"))).toBe(later);
});

test("with storage blocked, play goes on and can be exported", async ({ app, page, context }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  await app.open();
  await app.enter("r1c3", "4");
  await app.says("full or blocked");
  await app.shows("r1c3", "entry 4");
  await app.go("Saved");
  const [file] = await Promise.all([page.waitForEvent("download"), app.press("Export all")]);
  const other = new App(await context.newPage(), app.isTouch);
  await other.page.goto("./#saved");
  await other.page.locator("input[type=file]").setInputFiles(await file.path());
  await other.go("Sudoku");
  await other.shows("r1c3", "entry 4");
});

test("it works offline", async ({ app, page, context }) => {
  await app.open();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await page.reload();
  await app.press("Hint");
  await app.says("Look at box 2.");
  await app.go("Set");
  await app.says("Many solutions");
});
