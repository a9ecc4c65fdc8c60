import { expect } from "@playwright/test";

import { test } from "./app";

test("two strategies reach the first solution of eight queens", async ({ app, page }) => {
  await page.goto("./#watch");
  await page.getByLabel("Problem").selectOption("8 queens");
  await page.getByRole("combobox", { name: "Left strategy" }).selectOption("Probing");
  for (const order of await page.getByLabel("Next variable").all()) await order.selectOption("In order");
  await app.press("Step");
  await app.says("Guess r1c1, at depth 1.");
  await page.getByLabel("Speed").selectOption("Flat out");
  await app.press("Run");
  await expect(
    page.getByRole("img", { name: "Queens: r1c1, r2c5, r3c8, r4c6, r5c3, r6c7, r7c2, r8c4" }),
  ).toHaveCount(2);
});

test("a rule that is switched on saves guesses", async ({ app, page }) => {
  await page.goto("./#watch");
  for (const name of ["Left strategy", "Right strategy"])
    await page.getByRole("combobox", { name }).selectOption("MAC on pairs");
  await app.tap(page.getByRole("button", { name: "Hidden single" }).last());
  await page.getByLabel("Speed").selectOption("Flat out");
  await app.press("Run");
  await expect(page.getByText("Solved.")).toHaveCount(2);
  const guesses = await page.locator("dt:text('Guesses') + dd").allTextContents();
  const [plain = 0, helped = 0] = guesses.map((text) => Number(text.replaceAll(",", "")));
  expect(helped).toBeLessThan(plain);
});
