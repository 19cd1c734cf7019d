import {
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
  type ChartOptions,
} from 'chart.js';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Curves } from '../../protocol.js';
import { sum } from '../../../base/collections.js';
import { number, percent } from '../../words.js';

/** With more points than this, their marks would hide the line. */
const MOST_MARKS = 24;

export function Card(props: { title: string; note?: string; span?: number; children: ComponentChildren }): VNode {
  return (
    <section class="card" data-span={props.span} aria-label={props.title}>
      <header>
        <h3>{props.title}</h3>
        <span class="muted">{props.note}</span>
      </header>
      {props.children}
    </section>
  );
}

export function Meter({ share, tone }: { share: number; tone?: string }): VNode {
  return (
    <span class="meter" data-tone={tone}>
      <span style={{ width: `${100 * Math.min(1, share)}%` }} />
    </span>
  );
}

/** A table in which each row is a name and then figures. */
export function Figures({
  headings,
  rows,
}: {
  headings: readonly string[];
  rows: readonly (readonly string[])[];
}): VNode {
  return (
    <table class="figures">
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...figures]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {figures.map((figure, i) => (
              <td key={i}>{figure}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface BarsProps {
  readonly counts: Readonly<Record<string, number>>;
  readonly none: string;
  link(name: string): string;
  tone?(name: string): string;
}

/** Each bar leads to the trajectories that it counts. */
export function Bars({ counts, none, link, tone }: BarsProps): VNode {
  const values = Object.values(counts);
  if (values.length === 0) return <p class="muted">{none}</p>;
  const [total, most] = [sum(values), Math.max(...values)];
  return (
    <div class="bars">
      {Object.entries(counts).map(([name, count]) => (
        <a key={name} href={link(name)} title={name}>
          <span class="clip">{name}</span>
          <Meter share={count / most} tone={tone?.(name)} />
          <span class="figure">{number(count)}</span>
          <span class="figure muted">{percent(count, total)}</span>
        </a>
      ))}
    </div>
  );
}

function draw(chart: Chart<'line'>, { xLabel, series }: Curves): void {
  const colour = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(name);
  const axis = { type: 'linear', grid: { color: colour('--line') }, border: { display: false } } as const;
  const color = colour('--muted');
  const options: ChartOptions<'line'> = {
    ...{
      animation: false,
      maintainAspectRatio: false,
      locale: 'en',
      interaction: { mode: 'nearest', intersect: false },
    },
    plugins: { legend: { display: series.length > 1, align: 'end', labels: { color, boxWidth: 18, boxHeight: 1 } } },
    scales: {
      x: {
        ...axis,

        ticks: { color, precision: 0, maxTicksLimit: 8 },
        title: { display: true, text: xLabel, color },
      },
      y: { ...axis, ticks: { color, maxTicksLimit: 6 } },
    },
  };
  chart.options = options;
  chart.data.datasets = series.map(({ name, points }, i) => {
    const line = colour(i === 0 ? '--accent' : '--amber');
    const pointRadius = points.length > MOST_MARKS ? 0 : 3;
    return { label: name, data: [...points], borderColor: line, backgroundColor: line, borderWidth: 2, pointRadius };
  });
  chart.update();
}

export function LineChart({ curves }: { curves: Curves }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<'line'>>(null);
  useLayoutEffect(() => {
    Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
    Chart.register(LineController, LineElement, PointElement, LinearScale, Legend, Tooltip);
    chart.current = canvas.current && new Chart<'line'>(canvas.current, { type: 'line', data: { datasets: [] } });
    return () => chart.current?.destroy();
  }, []);
  useLayoutEffect(() => {
    const redraw = (): void => void (chart.current && draw(chart.current, curves));
    redraw();
    addEventListener('themechange', redraw);
    return () => removeEventListener('themechange', redraw);
  }, [JSON.stringify(curves)]);
  const ends = curves.series.map(({ name, points }) => `${name} ends at ${points.at(-1)?.y ?? 'nothing'}`);
  return (
    <div class="chart">
      <canvas ref={canvas} role="img" aria-label={`${curves.title}: ${ends.join(', ')}`} />
    </div>
  );
}
