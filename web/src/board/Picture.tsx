import type { JSX } from "preact";

/** An SVG of the package's, which escapes every text in it. */
export function Picture({ svg }: { svg: string }): JSX.Element {
  return <span class="picture" aria-hidden dangerouslySetInnerHTML={{ __html: svg }} />;
}

const CELL = 60;

/** The picture's left, top, width and height, in cells from the grid's corner. */
export function extent(svg: string): [number, number, number, number] {
  const numbers = /viewBox="([^"]+)"/
    .exec(svg)?.[1]
    ?.split(" ")
    .map((number) => Number(number) / CELL);
  const [left = 0, top = 0, width = 1, height = 1] = numbers ?? [];
  return [left, top, width, height];
}
