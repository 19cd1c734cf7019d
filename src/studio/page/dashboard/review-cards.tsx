import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Agreement } from '../../../run/review-agreement.js';
import type { Dashboard, Problem, RunEntry } from '../../protocol.js';
import { apiUrl, request } from '../api.js';
import { Banner } from '../parts/states.js';
import { linkTo } from '../route.js';
import { counted, percent, spaced } from '../../words.js';
import { Bars, Card } from './charts.js';

function inWords(agreement: Agreement | undefined): string {
  return agreement ? `${percent(agreement.raw)} · κ ${agreement.kappa?.toFixed(2) ?? '–'}` : '';
}

/** A column for each rater's means, then one for each pair's agreement. */
function QualityTable({ raters, agreement }: Pick<Dashboard, 'raters' | 'agreement'>): VNode {
  const dimensions = [...new Set(raters.flatMap(({ means }) => Object.keys(means)))];
  const meanOf = (name: string, mean = NaN): string => (name === 'irrelevantSteps' ? mean.toFixed(2) : percent(mean));
  const row = (label: string, cells: readonly string[]): VNode => (
    <tr key={label}>
      <th scope="row">{label}</th>
      {cells.map((cell, i) => (
        <td key={i} class="figure">
          {cell}
        </td>
      ))}
    </tr>
  );
  const headings = [...raters.map(({ name }) => name), ...agreement.map((pair) => pair.raters.join(' and '))];
  return (
    <table>
      <thead>
        <tr>
          <th>Dimension</th>
          {headings.map((heading) => (
            <th key={heading} class="figure">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {dimensions.map((name) =>
          row(spaced(name), [
            ...raters.map(({ means }) => meanOf(name, means[name])),
            ...agreement.map(({ byDimension }) => inWords(byDimension[name])),
          ]),
        )}
      </tbody>
      <tfoot>
        {agreement.length > 0 && row('All dimensions', [...raters.map(() => ''), ...agreement.map(inWords)])}
        {row(
          'Trajectories',
          [...raters, ...agreement].map(({ trajectories }) => String(trajectories)),
        )}
      </tfoot>
    </table>
  );
}

interface Props {
  readonly run: RunEntry;
  readonly data: Dashboard;
  readonly judge: string | undefined;
  reload(): void;
}

export function ReviewCards({ run, data, judge, reload }: Props): VNode {
  const { review, raters, agreement, unjudged, kept, exportCommand } = data;
  const [isJudging, setJudging] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const askJudge = async (): Promise<void> => {
    setJudging(true);
    setProblem(undefined);
    await request(apiUrl('run/judge', { run: run.path }), { attempts: unjudged }).catch(setProblem);
    setJudging(false);
    reload();
  };
  const { accepted, rejected, reworded } = review;
  const listed = (state: string): string => linkTo('trajectories', { run: run.path, review: state });
  return (
    <div class="cards">
      <Card title="Decisions" span={2}>
        <Bars
          counts={{ accepted, rejected, undecided: kept - accepted - rejected }}
          none=""
          link={listed}
          tone={(name) => name}
        />
        <p class="muted">
          <a href={listed('reworded')}>{reworded} reworded</a>. The next export leaves out the rejected and uses the
          rewordings:
        </p>
        <code class="command">{exportCommand}</code>
      </Card>
      <Card title="Quality" note="the share that pass; for two raters, their agreement and Cohen’s κ" span={4}>
        {problem && <Banner problem={problem} />}
        {raters.length > 0 ? (
          <QualityTable {...{ raters, agreement }} />
        ) : (
          <p class="muted">
            Nobody has rated a trajectory.{' '}
            <a href={linkTo('trajectories', { run: run.path, tab: 'quality' })}>Rate some</a> on the eight dimensions,
            and see here how far reviewers and the judge model agree.
          </p>
        )}
        {unjudged.length > 0 && judge && (
          <button disabled={isJudging} onClick={askJudge}>
            Have {judge} judge {counted(unjudged.length, 'rated trajectory', 'rated trajectories')}
          </button>
        )}
        {unjudged.length > 0 && !judge && (
          <p class="muted">
            Start the studio with <code>--model</code> to have a judge rate the same trajectories.
          </p>
        )}
      </Card>
    </div>
  );
}
