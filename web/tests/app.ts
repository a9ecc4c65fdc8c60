import { type Locator, type Page, test as base, expect } from "@playwright/test";

/** Wikipedia's example, with its published solution. */
export const EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
export const SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/** The app as a user meets it: by touch on the phone, and by mouse elsewhere. */
export class App {
  constructor(
    readonly page: Page,
    readonly isTouch: boolean,
  ) {}

  async open(puzzle = EASY) {
    await this.page.goto(`./#play?${new URLSearchParams({ v: "1", puzzle })}`);
    await expect(this.cell("r1c1")).toBeVisible();
  }

  cell(name: string) {
    return this.page.locator(`[role=gridcell][aria-label^="${name},"]`);
  }

  async tap(target: Locator) {
    await (this.isTouch ? target.tap() : target.click());
  }

  async press(...names: string[]) {
    for (const name of names) await this.tap(this.page.getByRole("button", { name, exact: true }));
  }

  async go(name: string) {
    await this.tap(this.page.getByRole("link", { name, exact: true }));
  }

  async enter(cell: string, digit: string) {
    await this.tap(this.cell(cell));
    await this.press(digit);
  }

  async shows(cell: string, content: string) {
    await expect(this.cell(cell)).toHaveAttribute("aria-label", `${cell}, ${content}`);
  }

  async says(text: string | RegExp) {
    await expect(this.page.getByText(text).first()).toBeVisible();
  }

  async drag(...cells: string[]) {
    await this.page.evaluate(() => scrollTo(0, 0));
    const { mouse } = this.page;
    const touch = await this.page.context().newCDPSession(this.page);
    for (const [index, cell] of cells.entries()) {
      const box = (await this.cell(cell).boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      if (this.isTouch) {
        await touch.send("Input.dispatchTouchEvent", {
          type: index ? "touchMove" : "touchStart",
          touchPoints: [{ x, y }],
        });
      } else {
        await mouse.move(x, y, { steps: 6 });
        if (!index) await mouse.down();
      }
    }
    // A finger that lifts while it moves is a fling, after which the browser ignores the next tap.
    await this.page.waitForTimeout(200);
    await (this.isTouch
      ? touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] })
      : mouse.up());
  }
}

/** Every test also fails on an uncaught error, or on a request to another site. */
export const test = base.extend<{ app: App }>({
  app: async ({ page, context, hasTouch, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(baseURL ?? ""))
        faults.push(request.url());
    });
    await use(new App(page, hasTouch));
    expect(faults).toEqual([]);
  },
});
