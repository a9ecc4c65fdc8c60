import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";

import { test } from "./app";

test("every screen fits the width, and passes axe's rules", async ({ app, page }) => {
  await app.open();
  await app.enter("r1c3", "4");
  for (const [screen, text] of [
    ["Play", "Easy"],
    ["Set", "Many solutions"],
    ["Watch", "Ready."],
    ["Saved", "cells left"],
  ] as const) {
    await app.go(screen);
    await app.says(text);
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => `${screen}: ${id} ${nodes[0]?.html}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
  }
});
