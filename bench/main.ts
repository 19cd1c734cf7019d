import { cpus } from 'node:os';
import path from 'node:path';
import { Command, Option } from 'commander';
import { benchCommands } from './commands.js';
import { benchCost } from './cost.js';
import { benchDelta } from './delta.js';
import type { Figure } from './figure.js';
import { benchGrow } from './grow.js';
import { benchImagine } from './imagine.js';
import { benchImports } from './imports.js';
import { benchLift } from './lift.js';
import { benchLoop } from './loop.js';
import { benchNextScreen } from './next-screen.js';
import { benchPipeline } from './pipeline.js';
import { benchRender } from './render.js';
import { benchScale } from './scale.js';
import { benchRewards, writableWorlds } from './rewards.js';
import { benchIgnorance, benchServe } from './serve.js';
import { benchReplay, benchReplayWrites } from './replay.js';
import { benchSmallModel } from './small-model.js';
import { benchSoak } from './soak.js';
import { benchStates } from './states.js';
import { benchSteps } from './steps.js';
import { benchThroughput } from './throughput.js';
import { benchStudio } from './studio.js';
import { androidWorlds, siteWorlds } from './worlds.js';
import { benchWrites } from './writes.js';

const withData = (data: string | undefined, bench: (dir: string) => Promise<Figure[]>): Promise<Figure[]> | Figure[] =>
  data ? bench(data) : [];
const allWorlds = async (data?: string): ReturnType<typeof siteWorlds> => ({
  ...(await siteWorlds()),
  ...(await androidWorlds(data)),
});

const SECTIONS: Record<string, (data: string | undefined) => Promise<Figure[]> | Figure[]> = {
  pipeline: benchPipeline,
  commands: async () => siteWorlds().then(() => benchCommands('gitea')),
  render: async () => benchRender(await siteWorlds()),
  steps: async (data) => benchSteps(await allWorlds(data)),
  lift: (data) => withData(data, benchLift),
  imports: (data) => withData(data, (dir) => benchImports(dir, { model, baseUrl, price })),
  states: (data) => withData(data, benchStates),
  'next-screen': async (data) => benchNextScreen(await allWorlds(data)),
  delta: async (data) => benchDelta(await allWorlds(data)),
  imagine: () => (model ? benchImagine({ model, baseUrl, price, cache: ':memory:' }) : []),
  serve: async () => benchServe(await siteWorlds()),
  ignorance: async (data) => benchIgnorance(await allWorlds(data)),
  writes: benchWrites,
  studio: async () => benchStudio(await siteWorlds()),
  replay: benchReplay,
  'replay-writes': benchReplayWrites,
  rewards: async (data) => benchRewards([...Object.values(await allWorlds(data)), ...(await writableWorlds())]),
  cost: () => benchCost(runs),
  throughput: benchThroughput,
  scale: benchScale,
  soak: async () => benchSoak((await siteWorlds()).dokuwiki!),
  'small-model': async (data) => benchSmallModel(await allWorlds(data)),
  grow: async () => siteWorlds().then(() => benchGrow('gitea')),
  loop: () => benchLoop(url),
};

function line({ name, value, unit, baseline, target }: Figure): string {
  const amount = (number: number): string => `${Number(number.toPrecision(3))}${unit && ` ${unit}`}`;
  const notes = [baseline !== undefined && `baseline ${amount(baseline)}`, target && `target ${target}`].filter(
    Boolean,
  );
  return `  ${name}: ${amount(value)}${notes.length > 0 ? `  (${notes.join('; ')})` : ''}`;
}

const {
  data,
  only,
  model,
  baseUrl,
  price,
  url,
  runs = [],
} = new Command('npm run bench --')
  .option('--data <dir>', 'a folder with droidbot/ and ndstudy/ recordings; without it, their figures are left out')
  .option('--model <name>', 'a model to imagine with; without it, those figures are left out')
  .option('--base-url <url>', "the model's server")
  .option('--price <in,out>', 'dollars per million tokens')
  .option('--url <url>', 'a site to close the loop on, in place of Gitea')
  .option('--runs <dirs...>', 'runs of a model teacher, to work out their cost')
  .addOption(new Option('--only <sections...>', 'run these alone').choices(Object.keys(SECTIONS)))
  .parse()
  .opts<{
    data?: string;
    only?: string[];
    model?: string;
    baseUrl?: string;
    price?: string;
    url?: string;
    runs?: string[];
  }>();

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const [name, section] of Object.entries(SECTIONS)) {
  if (only && !only.includes(name)) continue;
  const figures = await section(data && path.resolve(data));
  console.log(
    [`\n${name}`, ...(figures.length > 0 ? figures.map(line) : ['  needs --data, --model or --runs'])].join('\n'),
  );
}
