import type { Arrow } from "../diagram.ts";
import type { Downward } from "./downward.ts";
import { round } from "./element.ts";
import type { Frame, Layout, Point } from "./lay-out.ts";

const HEAD = 9;
const PORT_GAP = 22;

/** Paths that run straight down through each row and bend only between rows, so that none crosses a text. */
export function router({ boxes, arrows }: Layout): (arrow: Downward) => { line: string; head: string } {
  const rowHeights = new Map<number, number>();
  for (const { y, height } of [...boxes.values(), ...arrows.values()]) {
    rowHeights.set(y, Math.max(height, rowHeights.get(y) ?? 0));
  }
  const top = ({ y }: Point) => y - (rowHeights.get(y) ?? 0) / 2;
  const bottom = ({ y }: Point) => y + (rowHeights.get(y) ?? 0) / 2;

  /** The arrows that meet one side of a box stand apart, in the order in which they come. */
  function port(arrow: Arrow, end: "from" | "to"): Frame {
    const frame = boxes.get(arrow[end]) as Frame;
    const nearest = (other: Arrow) => arrows.get(other)?.points.at(end === "from" ? 0 : -1)?.x ?? 0;
    const all = [...arrows.keys()].filter((other) => other[end] === arrow[end]).sort((a, b) => nearest(a) - nearest(b));
    const gap = Math.min(PORT_GAP, (frame.width - PORT_GAP) / all.length);
    return { ...frame, x: frame.x + (all.indexOf(arrow) - (all.length - 1) / 2) * gap };
  }

  return (arrow) => {
    const [from, to] = [port(arrow, "from"), port(arrow, "to")];
    const tip = to.y - to.height / 2;
    let last = { x: from.x, y: bottom(from) + (arrow.turned ? HEAD : 0) };
    const [root, up, down] = [from.y + from.height / 2, arrow.turned ? HEAD : 0, arrow.turned ? 0 : HEAD];
    const line = [`M${pair(from.x, root + up)}V${round(last.y)}`];
    const bendTo = (x: number, y: number, downTo: number) => {
      const middle = (last.y + y) / 2;
      if (x !== last.x) line.push(`C${pair(last.x, middle)} ${pair(x, middle)} ${pair(x, y)}`);
      line.push(`V${round(downTo)}`);
      last = { x, y: downTo };
    };
    for (const point of arrows.get(arrow)?.points ?? []) bendTo(point.x, top(point), bottom(point));
    bendTo(to.x, top(to) - down, tip - down);
    return { line: line.join(""), head: `M${up ? pair(from.x, root) : pair(to.x, tip)}l-4.5 ${up - down}h9z` };
  };
}

const pair = (x: number, y: number) => `${round(x)} ${round(y)}`;
