import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { RunReader } from '../src/run/run-reader.js';
import { saveWorld } from '../src/world/store.js';
import { endlessTeacher } from '../tests/support/endless-teacher.js';
import { libraryWorld } from '../tests/support/library-world.js';
import { startRedis } from '../tests/support/redis.js';
import { startScriptedEndpoint } from '../tests/support/scripted-server.js';
import { CLI, inScratch, timeCommand } from './diorama.js';
import type { Figure } from './figure.js';

const LATENCY_MS = 1000;
const IN_FLIGHT = { alone: 64, worker: 8 };
const EPISODES = { alone: 1200, perWorker: 70 };

/** Calls a second over the whole command, start and end included. Those of attempts that went unused do not count. */
function callRate(baseUrl: string, episodes: number, ...options: string[]): Promise<number> {
  return inScratch(async (folder) => {
    const [world, out] = [path.join(folder, 'world'), path.join(folder, 'run')];
    saveWorld(libraryWorld(), world);
    const teacher = ['--teacher-model', 'scripted', '--teacher-base-url', baseUrl, '--cache', ':memory:'];
    const wanted = ['--out', out, '--episodes', `${episodes}`, '--text-only'];
    const { seconds } = await timeCommand('synth', world, ...wanted, ...teacher, ...options);
    const run = new RunReader(out);
    const attempts = [...run.keptAttempts(), ...run.rejections().map(({ attempt }) => attempt)];
    const own = attempts.flatMap((attempt) => run.callsOf(attempt)).filter(({ status }) => status === 'answered');
    const calls = own.length + (run.usage().propose?.calls ?? 0);
    run.close();
    return calls / seconds;
  });
}

async function withWorkers(count: number, baseUrl: string): Promise<number> {
  const redis = await startRedis();
  const args = [CLI, 'worker', '--queue', redis.url, '--concurrency', `${IN_FLIGHT.worker}`];
  const workers = Array.from({ length: count }, () => spawn(process.execPath, args, { stdio: 'pipe' }));
  try {
    await Promise.all(workers.map(({ stderr }) => once(stderr, 'data')));
    return await callRate(baseUrl, count * EPISODES.perWorker, '--queue', redis.url);
  } finally {
    await Promise.all(workers.map((worker) => worker.kill() && once(worker, 'exit')));
    await redis.kill();
  }
}

/** Against a scripted endpoint that takes a second for every call. */
export async function benchThroughput(): Promise<Figure[]> {
  const { baseUrl, stop } = await startScriptedEndpoint((...it) => sleep(LATENCY_MS).then(() => endlessTeacher(...it)));
  try {
    const alone = await callRate(baseUrl, EPISODES.alone, '--model-concurrency', `${IN_FLIGHT.alone}`);
    const [one, four] = [await withWorkers(1, baseUrl), await withWorkers(4, baseUrl)];
    const ideal = (inFlight: number): number => (inFlight * 1000) / LATENCY_MS;
    return [
      { name: '64 in flight', value: alone, unit: 'calls/s', baseline: ideal(IN_FLIGHT.alone) },
      { name: '64 in flight, of the ideal', value: (100 * alone) / ideal(IN_FLIGHT.alone), unit: '%', target: '90' },
      { name: 'one worker', value: one, unit: 'calls/s', baseline: ideal(IN_FLIGHT.worker) },
      { name: 'four workers', value: four, unit: 'calls/s', baseline: ideal(4 * IN_FLIGHT.worker) },
      { name: 'four workers against one', value: four / one, unit: '×', target: '3.5' },
    ];
  } finally {
    await stop();
  }
}
