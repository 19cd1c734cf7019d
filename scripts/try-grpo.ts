// Trains a small model by GRPO with each reward: npx tsx scripts/try-grpo.ts [SOURCE] [--steps N] [--reward NAME] [--judge NAME]
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { run } from '../src/api/run.js';
import { serve } from '../src/serve/serve.js';
import { overlapJudge } from '../tests/support/overlap-judge.js';
import { layerPython, runPython } from '../tests/support/python-layer.js';
import { startScriptedEndpoint } from '../tests/support/scripted-server.js';

const MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';
const GROUP = 8;
/** The untrained model is so sure of its favourite replies that at 1 a group seldom holds the right one. */
const TEMPERATURE = 4;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    steps: { type: 'string', default: '8' },
    judge: { type: 'string' },
    reward: { type: 'string', multiple: true, default: ['task', 'self-score', 'consensus'] },
  },
});

/** Prints each step, and says whether any of them had something to learn from. */
async function train(url: string, reward: string, out: string): Promise<boolean> {
  const settings = {
    ...{ url, reward, model_name_or_path: MODEL, output_dir: out, max_steps: values.steps, save_strategy: 'no' },
    ...{ num_generations: GROUP, per_device_train_batch_size: GROUP, learning_rate: 1e-5, temperature: TEMPERATURE },
  };
  const args = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  const { code, stderr } = await runPython(await layerPython('clients'), [
    '-m',
    'diorama.grpo',
    '--constrain',
    ...args,
  ]);
  if (code !== 0) throw new Error(stderr);
  const read = (file: string): string => readFileSync(path.join(out, file), 'utf8').trim();
  const { log_history: history } = JSON.parse(read('trainer_state.json')) as { log_history: { grad_norm?: number }[] };
  for (const [step, line] of read('rewards.jsonl').split('\n').entries()) {
    const { rewards } = JSON.parse(line) as { rewards: (number | null)[] };
    const group = rewards.map((each) => each?.toFixed(2) ?? 'none').join(' ');
    console.log(`${reward}, step ${step + 1}: ${group}; gradient norm ${history[step]?.grad_norm?.toFixed(2)}`);
  }
  return history.some(({ grad_norm: norm }) => norm);
}

const scratch = mkdtempSync(path.join(tmpdir(), 'diorama-grpo-'));
const scripted = await startScriptedEndpoint(overlapJudge);
try {
  console.error('Making tasks, and installing the trainer if it is not there yet');
  const out = path.join(scratch, 'app');
  const { world, dataset } = await run(positionals, { out, format: ['tasks'], episodes: 20, textOnly: true });
  const judge = values.judge ? { judgeModel: values.judge } : { judgeModel: 'overlap', judgeBaseUrl: scripted.baseUrl };
  const serving = { port: 0, tasks: dataset.dir, dialect: 'compact', vision: false, cache: ':memory:' };
  const server = await serve(world.dir, { ...serving, ...judge });
  try {
    for (const reward of values.reward) {
      if (await train(server.url, reward, path.join(scratch, reward))) continue;
      console.error(`The ${reward} rewards differed in no group, so the weights did not change. Give more --steps.`);
      process.exitCode = 1;
    }
  } finally {
    await server.close();
  }
} finally {
  await scripted.stop();
  rmSync(scratch, { recursive: true, force: true });
}
