import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Agreement } from '../../../run/review-agreement.js';
import type { Dashboard, Problem, RunEntry } from '../../protocol.js';
import { apiUrl, request } from '../api.js';
import { Banner } from '../parts/states.js';
import { linkTo } from '../route.js';
import { counted, number, percent, spaced } from '../../words.js';
import { Bars, Card, Figures } from './charts.js';

function inWords(agreement: Agreement | undefined): string {
  return agreement ? `${percent(agreement.raw)} · κ ${agreement.kappa?.toFixed(2) ?? '–'}` : '';
}

function QualityTable({ raters, dimensions }: Pick<Dashboard, 'raters'> & { dimensions: readonly string[] }): VNode {
  const meanOf = (name: string, mean = NaN): string => (name === 'irrelevantSteps' ? mean.toFixed(2) : percent(mean));
  return (
    <Figures
      headings={['Rater', 'Rated', ...dimensions.map(spaced)]}
      rows={raters.map(({ name, trajectories, means }) => [
        name,
        number(trajectories),
        ...dimensions.map((each) => meanOf(each, means[each])),
      ])}
    />
  );
}

function AgreementTable({
  agreement,
  dimensions,
}: Pick<Dashboard, 'agreement'> & { dimensions: readonly string[] }): VNode {
  return (
    <Figures
      headings={['Raters', 'Both rated', 'All dimensions', ...dimensions.map(spaced)]}
      rows={agreement.map((pair) => [
        ...[pair.raters.join(' and '), number(pair.trajectories), inWords(pair)],
        ...dimensions.map((each) => inWords(pair.byDimension[each])),
      ])}
    />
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
  const dimensions = [...new Set(raters.flatMap(({ means }) => Object.keys(means)))];
  const listed = (state: string): string => linkTo('trajectories', { run: run.path, review: state });
  return (
    <div class="cards">
      <Card title="Decisions" span={1}>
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
      <Card title="Quality" note="the share that pass, and the mean number of irrelevant steps" span={3}>
        {problem && <Banner problem={problem} />}
        {raters.length > 0 ? (
          <QualityTable {...{ raters, dimensions }} />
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
      {agreement.length > 0 && (
        <Card title="Agreement" note="the share of equal answers, and Cohen’s κ" span={4}>
          <AgreementTable {...{ agreement, dimensions }} />
        </Card>
      )}
    </div>
  );
}
