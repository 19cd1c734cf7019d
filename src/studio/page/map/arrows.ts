import type { Point, Size } from '../../../screen/geometry.js';

const CLEARANCE = 5;
const HEAD = { length: 12, halfWidth: 5 };
/** Keeps the two directions between a pair apart, and a long edge out from under the cards in its row. */
const BEND = 0.16;

/** Where the line from a card's centre toward a point leaves the card. */
function exitOf(centre: Point, toward: Point, card: Size): Point {
  const [dx, dy] = [toward.x - centre.x, toward.y - centre.y];
  const share = Math.min((card.width / 2 + CLEARANCE) / Math.abs(dx), (card.height / 2 + CLEARANCE) / Math.abs(dy));
  return { x: centre.x + dx * share, y: centre.y + dy * share };
}

const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** SVG path data for an arrow between the cards at two centres. */
export function arrowBetween(from: Point, to: Point, card: Size): { line: string; head: string } {
  const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) * BEND, y: (from.y + to.y) / 2 - (to.x - from.x) * BEND };
  const [start, tip] = [exitOf(from, bend, card), exitOf(to, bend, card)];
  const length = Math.hypot(tip.x - bend.x, tip.y - bend.y) || 1;
  const [ux, uy] = [(tip.x - bend.x) / length, (tip.y - bend.y) / length];
  const neck = { x: tip.x - ux * HEAD.length, y: tip.y - uy * HEAD.length };
  const barb = (side: number): Point => ({
    x: neck.x - side * uy * HEAD.halfWidth,
    y: neck.y + side * ux * HEAD.halfWidth,
  });
  return { line: `M${at(start)}Q${at(bend)} ${at(neck)}`, head: `M${at(tip)}L${at(barb(1))}L${at(barb(-1))}Z` };
}
