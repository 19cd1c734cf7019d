import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, vi } from 'vitest';
import { grow, type GrowSummary } from '../../src/api/grow.js';
import { flagOf } from '../../src/api/options.js';
import { groupBy, mean } from '../../src/base/collections.js';
import type { RowLoss } from '../../src/learn/local-model.js';
import { saveWorld } from '../../src/world/store.js';
import { checkLoss } from '../support/check-loss.js';
import { diorama } from '../support/cli.js';
import { notesWorld } from '../support/notes-world.js';
import { scratchFolder } from '../support/scratch-folder.js';

it('grows a student over rounds, goes on after an interruption, and reports the true loss', async () => {
  vi.stubEnv('OMP_NUM_THREADS', '1');
  const dir = scratchFolder();
  const at = (...names: string[]): string => path.join(dir, ...names);
  const episodesIn = (file: string): string[] =>
    readFileSync(at('grown', file), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).episode);
  saveWorld(notesWorld(), at('world'));
  await checkLoss(dir, 'save', dir);
  const options = {
    out: at('grown'),
    student: at('text'),
    rounds: 2,
    episodes: 6,
    kinds: ['create'],
    testShare: 0.5,
    learningRate: 0.02,
    dialect: 'compact',
  };

  let hasScored = false;
  const onProgress = ({ stage }: { stage: string }): void => {
    if (hasScored && stage === 'Synthesizing') throw new Error('interrupted');
    hasScored ||= stage === 'Scoring';
  };
  await expect(grow(at('world'), { ...options, onProgress })).rejects.toThrow('interrupted');
  const firstScores = readFileSync(at('grown/round-1/scores.json'));
  await expect(grow(at('world'), { ...options, variants: 2 })).rejects.toThrow('--variants was 4 and is now 2');

  const flags = Object.entries(options).flatMap(([name, value]) => [flagOf(name), String(value)]);
  const { stdout, stderr } = await diorama(['grow', at('world'), '--json', ...flags], { cwd: dir });
  expect(stdout, stderr).not.toBe('');
  const { rounds }: GrowSummary = JSON.parse(stdout);
  expect(readFileSync(at('grown/round-1/scores.json'))).toEqual(firstScores);
  expect(rounds).toMatchObject([
    { trajectories: 6, fresh: 6, variants: 0 },
    { fresh: 3, replayed: 3, scored: 4, selected: 3, trajectories: 9 + rounds[1]!.variants },
  ]);
  expect(rounds[1]!.variants).toBeGreaterThan(0);
  expect(rounds[1]!.loss).toBeLessThan(rounds[0]!.loss);
  expect(readFileSync(at('grown/round-2/plot.svg'), 'utf8')).toContain('Validation loss');

  const scored = new Set(episodesIn('round-1/scored.jsonl'));
  expect(
    [...episodesIn('round-1/train.jsonl'), ...episodesIn('round-2/train.jsonl')].filter((id) => scored.has(id)),
  ).toEqual([]);
  const testFile = 'dataset/trl-text-validation.jsonl';
  const losses: RowLoss[] = JSON.parse(await checkLoss(dir, 'score', rounds[1]!.student, at('grown', testFile)));
  const ids = episodesIn(testFile);
  const byEpisode = [...groupBy(losses.entries(), ([row]) => ids[row]).values()];
  expect(rounds[1]!.loss).toBeCloseTo(mean(byEpisode.map((rows) => mean(rows.map(([, { loss }]) => loss)))), 4);
});
