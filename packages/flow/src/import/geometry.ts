export interface Point {
  readonly x: number;
  readonly y: number;
}

/** By its top left corner. */
export interface Frame extends Point {
  readonly width: number;
  readonly height: number;
}

export const middleOf = ({ x, y, width, height }: Frame): Point => ({ x: x + width / 2, y: y + height / 2 });

export const distanceTo = ({ x, y, width, height }: Frame, point: Point) =>
  Math.hypot(Math.max(x - point.x, 0, point.x - x - width), Math.max(y - point.y, 0, point.y - y - height));

export function nearest<T>(items: readonly T[], distanceOf: (item: T) => number, most: number): T | undefined {
  let [best, least]: [T | undefined, number] = [undefined, most];
  for (const item of items) {
    const distance = distanceOf(item);
    if (distance <= least) [best, least] = [item, distance];
  }
  return best;
}
