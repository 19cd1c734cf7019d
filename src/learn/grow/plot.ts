import { scaleLinear } from 'd3-scale';
import type { GrowReport } from './report.js';

type Point = readonly [x: number, y: number];

interface Series {
  readonly colour: string;
  readonly points: readonly Point[];
  readonly isJoined: boolean;
}

const PANEL = { width: 340, height: 280, left: 50, right: 20, top: 36, bottom: 46 };
const [GROW, PLAIN, PASSED_OVER] = ['#2563eb', '#d97706', '#9ca3af'];

const label = (x: number, y: number, text: string | number, more = ''): string =>
  `<text x="${x}" y="${y}" ${more}>${text}</text>`;

function panel(title: string, xLabel: string, series: readonly Series[]): string {
  const { width, height, left, right, top, bottom } = PANEL;
  const all = series.flatMap(({ points }) => points);
  const most = (axis: 0 | 1): number => all.reduce((high, point) => Math.max(high, point[axis]), 0) || 1;
  const x = scaleLinear([0, most(0)], [left, width - right]).nice(5);
  const y = scaleLinear([0, most(1)], [height - bottom, top]).nice(5);
  const marks = series.flatMap(({ colour, points, isJoined }) => {
    const places = points.map((point) => [x(point[0]).toFixed(1), y(point[1]).toFixed(1)]);
    const line = `<polyline points="${places.join(' ')}" fill="none" stroke="${colour}" stroke-width="2"/>`;
    const dots = places.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3.5" fill="${colour}"/>`);
    return isJoined ? [line, ...dots] : dots;
  });
  return [
    label(width / 2, 20, title, 'font-weight="bold"'),
    label((left + width - right) / 2, height - 10, xLabel),
    ...x.ticks(5).flatMap((tick) => (Number.isInteger(tick) ? label(x(tick), height - bottom + 16, tick) : [])),
    ...y
      .ticks(5)
      .flatMap((tick) => [
        `<path d="M${left} ${y(tick)}H${width - right}" stroke="#e5e7eb"/>`,
        label(left - 6, y(tick) + 4, tick, 'text-anchor="end"'),
      ]),
    ...marks,
  ].join('\n');
}

/** The curves so far and, after the first round, the validation losses that chose what to vary. Only numbers go into it. */
export function plotOf(
  report: GrowReport,
  choice?: { losses: ReadonlyMap<string, number>; selected: readonly string[] },
): string {
  const curves = (measure: 'loss' | 'actionMatch'): Series[] =>
    [
      { colour: PLAIN, stands: report.plain },
      { colour: GROW, stands: report.rounds },
    ].map(({ colour, stands }) => ({
      colour,
      isJoined: true,
      points: stands.flatMap(({ trajectories, [measure]: value }): Point[] =>
        value === null ? [] : [[trajectories, value]],
      ),
    }));
  const panels = [
    panel('Test loss', 'trajectories trained on', curves('loss')),
    panel('Test action match', 'trajectories trained on', curves('actionMatch')),
  ];
  if (choice) {
    const selected = new Set(choice.selected);
    const ranked = [...choice.losses].sort(([, a], [, b]) => b - a);
    const dots = (isSelected: boolean): Series => ({
      colour: isSelected ? GROW : PASSED_OVER,
      isJoined: false,
      points: ranked.flatMap(([id, loss], rank): Point[] =>
        selected.has(id) === isSelected ? [[rank + 1, loss]] : [],
      ),
    });
    panels.push(panel('Validation loss; blue was varied', 'trajectories, hardest first', [dots(false), dots(true)]));
  }
  const [width, height] = [PANEL.width * panels.length, PANEL.height + 24];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12" text-anchor="middle">`,
    `<rect width="${width}" height="${height}" fill="white"/>`,
    ...panels.map((content, index) => `<g transform="translate(${index * PANEL.width})">\n${content}\n</g>`),
    label(PANEL.width - 50, height - 10, '● Grow', `fill="${GROW}"`),
    ...(report.plain.length > 0 ? [label(PANEL.width + 50, height - 10, '● Plain scaling', `fill="${PLAIN}"`)] : []),
    '</svg>\n',
  ].join('\n');
}
