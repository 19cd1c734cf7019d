import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Rating } from '../../../run/review.js';
import type { AttemptView } from '../../protocol.js';
import { useShortcuts } from '../keys.js';
import { Tag } from '../parts/controls.js';
import { spaced } from '../../words.js';
import type { Say } from './steps.js';

const COUNTED = 'irrelevantSteps';

function shown(score: boolean | number | undefined): { tone: string; text: string } {
  const text = score === true ? 'yes' : score === false ? 'no' : String(score ?? '–');
  return { tone: score === true || score === 0 ? 'accepted' : 'rejected', text };
}

interface Props {
  readonly view: AttemptView;
  readonly reviewer: string;
  readonly say: Say;
  readonly judge?: () => Promise<boolean>;
}

/** What others said is shown only after one's own rating is saved, so that agreement means something. */
export function RatingForm({ view: { questions, ratings, steps }, reviewer, say, judge }: Props): VNode {
  const saved = ratings.find(({ rater }) => rater === reviewer)?.scores;
  const others = ratings.filter(({ rater }) => rater !== reviewer);
  const flawless = { ...Object.fromEntries(Object.keys(questions).map((name) => [name, true])), [COUNTED]: 0 };
  const [scores, setScores] = useState<Rating['scores']>(saved ?? flawless);
  const [isJudging, setJudging] = useState(false);
  const names = Object.keys(flawless);
  const isSaved = !!saved && names.every((name) => saved[name] === scores[name]);
  const turn = (name = COUNTED): void =>
    setScores((now) => ({
      ...now,
      [name]: name === COUNTED ? (Number(now[name]) + 1) % (steps.length + 1) : !now[name],
    }));
  const save = (): void => void say({ kind: 'rating', scores });
  useShortcuts([
    { keys: names.map((_, i) => String(i + 1)), does: 'Answer', run: (which) => turn(names[which]) },
    { keys: ['w'], does: 'Save rating', run: save },
  ]);
  const askJudge = async (): Promise<void> => {
    setJudging(true);
    await judge?.();
    setJudging(false);
  };
  const beside = saved ? others : [];
  return (
    <div class="rating scrolls">
      <table>
        <thead>
          <tr>
            <th>Dimension</th>
            <th>You</th>
            {beside.map(({ rater }) => (
              <th key={rater} title={rater}>
                {rater.split(':')[0]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {names.map((name, i) => (
            <tr key={name}>
              <th scope="row">
                <kbd>{i + 1}</kbd> {spaced(name)}
                <small class="muted clip" title={questions[name]}>
                  {questions[name] ?? 'how many steps do nothing for the task'}
                </small>
              </th>
              <td>
                <button
                  aria-label={`${spaced(name)}: ${shown(scores[name]).text}`}
                  data-tone={shown(scores[name]).tone}
                  onClick={() => turn(name)}
                >
                  {shown(scores[name]).text}
                </button>
              </td>
              {beside.map(({ rater, scores: theirs }) => (
                <td key={rater}>
                  <Tag tone={shown(theirs[name]).tone}>{shown(theirs[name]).text}</Tag>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {beside.map(({ rater, faults }) => faults && <p key={rater} class="note">{`${rater}: ${faults}`}</p>)}
      <footer class="row">
        <button class="primary" disabled={isSaved} onClick={save}>
          {isSaved ? 'Saved' : 'Save rating'}
        </button>
        {saved && <button onClick={() => say({ kind: 'rating', scores: null })}>Withdraw</button>}
        {saved && judge && (
          <button disabled={isJudging} onClick={askJudge}>
            Ask the judge
          </button>
        )}
        {!saved && others.length > 0 && <span class="muted">Other ratings show once yours is saved.</span>}
      </footer>
    </div>
  );
}
