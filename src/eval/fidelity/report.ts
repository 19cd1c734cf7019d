import { html, type Html } from '../../base/html.js';
import type { FidelityTotals, Prediction } from './fidelity.js';
import type { Pictures } from './judges.js';

export interface ReportRow extends Prediction {
  /** Paths from the report's folder. */
  readonly files?: Readonly<Record<keyof Pictures, string>>;
}

export const LABELS: Readonly<Record<keyof FidelityTotals['scores'], string>> = {
  textF1: 'Text F1',
  boxOverlap: 'Box overlap',
  ssim: 'SSIM',
  actionAdherence: 'S_ad (model-judged)',
  actionIdentifiability: 'S_id (model-judged)',
  elements: 'S_ele (model-judged)',
  layout: 'S_lay (model-judged)',
  siglip: 'SigLIP',
  dinov2: 'DINOv2',
  overall: 'Overall',
};

const STYLE = `:root{color-scheme:light dark;font:15px/1.5 system-ui,sans-serif}body{max-width:1400px;margin:auto;padding:24px}
section{border-top:1px solid #8884;margin-top:24px}h2{font-size:16px;margin-bottom:0}p{margin:4px 0}
.pictures{display:flex;gap:16px}figure{margin:8px 0;flex:0 1 auto;min-width:0}figcaption{opacity:.7}
img{max-width:100%;max-height:560px;border:1px solid #8886}`;

/** The measured scores, named as the docs name them. */
export function scoresInWords(scores: Partial<FidelityTotals['scores']>): string[] {
  return Object.entries(LABELS).flatMap(([metric, label]) => {
    const value = scores[metric as keyof typeof LABELS];
    return typeof value === 'number' ? [`${label} ${value.toFixed(2)}`] : [];
  });
}

function section({ source, action, rung, refusal, partial, failure, scores, texts, files }: ReportRow): Html {
  const facts = [rung, refusal, partial && 'partial', failure, ...scoresInWords(scores)].filter(Boolean);
  const figures = Object.entries(files ?? {}).map(
    ([name, file]) =>
      html`<figure>
        <figcaption>${name}</figcaption>
        <img src="${file}" alt="${name}" loading="lazy" />
      </figure>`,
  );
  const shown = files ? html`<div class="pictures">${figures}</div>` : html`<p>${texts.join(' · ')}</p>`;
  return html`<section>
    <h2>${source}: ${action}</h2>
    <p>${facts.join(' · ')}</p>
    ${shown}
  </section>`;
}

/** A page that loads nothing but its own pictures, with the worst predictions first. */
export function reportPage(app: string, totals: FidelityTotals, rows: readonly ReportRow[]): string {
  const worstFirst = rows.toSorted((a, b) => (a.scores.textF1 ?? 0) - (b.scores.textF1 ?? 0));
  const rungs = Object.entries(totals.rungs).map(([rung, count]) => `${count} ${rung}`);
  return html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" /><title>Fidelity of ${app}</title>
      <style>
        ${{ markup: STYLE }}
      </style>
      <h1>Fidelity of ${app}</h1>
      <p>${totals.transitions} transitions, worst first: ${rungs.join(', ')}.</p>
      <p>${scoresInWords(totals.scores).join(' · ')}</p>
      ${worstFirst.map(section)}
    </html>`.markup;
}
