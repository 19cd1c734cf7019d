import { describedWorld } from '../src/api/describe.js';
import { modelsFor, type ModelOptions } from '../src/api/model-options.js';
import { openSimulator } from '../src/api/open-simulator.js';
import { mean } from '../src/base/collections.js';
import { createRandom } from '../src/base/random.js';
import type { ChatModel } from '../src/model/model.js';
import type { Models } from '../src/model/models.js';
import { countTokens } from '../src/model/tokens.js';
import { screenOf } from '../src/sim/episode.js';
import { actionsInView } from '../src/sim/oracle.js';
import { Simulator } from '../src/sim/simulator.js';
import type { World } from '../src/world/world.js';
import type { Figure } from './figure.js';

const DESCRIPTIONS = {
  web: 'An online store for outdoor and camping gear, and a help-desk tool in which a support team works on customer tickets',
  android: 'A pharmacy app, and a to-do app',
} as const;
const [WALKS, STEPS] = [8, 4];
/** UI-Simulator's overview, draft, polish, structure and layout of one page. */
const PAPER_TOKENS = 7335;

interface Cost {
  readonly stages: readonly string[];
  readonly outputTokens: number;
  readonly failed: boolean;
}

/** Clicks at random. Each walk counts its own replies, since the walks run at once. */
async function walk({ world, renderer }: Simulator, model: ChatModel, seed: number): Promise<Cost[]> {
  const replies: { stage: string; tokens: number }[] = [];
  const counting: ChatModel = {
    name: model.name,
    seesImages: () => model.seesImages(),
    say: (prompt) => model.say(prompt),
    async ask(question) {
      const answer = await model.ask(question);
      const tokens = answer.ok ? await countTokens(JSON.stringify(answer.value)) : question.maxTokens;
      replies.push({ stage: question.stage, tokens });
      return answer;
    },
  };
  const simulator = new Simulator(world, renderer, {
    writer: { model: counting, illustrate: async (screen) => screen },
  });
  const random = createRandom(seed, 'walk');
  const costs: Cost[] = [];
  for (let episode = simulator.start(seed); costs.length < STEPS;) {
    const screen = screenOf(episode);
    const clicks = actionsInView(screen, await renderer.layout(screen)).filter(({ type }) => type === 'click');
    // Later controls are those of the content, and not of the menu.
    const step = await simulator.step(
      episode,
      random.pick(screen.platform === 'web' ? clicks.slice(clicks.length >> 1) : clicks),
    );
    const taken = replies.splice(0);
    const outputTokens = taken.reduce((sum, { tokens }) => sum + tokens, 0);
    costs.push({ stages: taken.map(({ stage }) => stage), outputTokens, failed: !!step.failure });
    ({ episode } = step);
  }
  return costs;
}

async function walksIn(world: World, models: Models): Promise<Cost[]> {
  const simulator = openSimulator(world, models);
  const walks = Array.from({ length: WALKS }, (_, seed) => walk(simulator, models.simulator!, seed));
  return (await Promise.all(walks).finally(() => simulator.renderer.close())).flat();
}

/** What a described world costs to build, and a screen to imagine. Give it a cache that has none of the replies. */
export async function benchImagine(options: ModelOptions): Promise<Figure[]> {
  const measured = (['web', 'android'] as const).map(async (platform): Promise<Figure[]> => {
    const models = modelsFor(options);
    try {
      const world = await describedWorld({ out: '', describe: DESCRIPTIONS[platform], platform }, models);
      const build = models.meter.total();
      const apps = world.described!.apps.length;
      const costs = await walksIn(world, models);
      const imagined = costs
        .filter(({ stages }) => stages.includes('structure'))
        .map(({ outputTokens }) => outputTokens);
      const figure = (what: string, value: number, unit: string, more?: Partial<Figure>): Figure => ({
        ...{ name: `Described ${platform} world: ${what}`, value, unit },
        ...more,
      });
      return [
        figure('screens built per app', world.screens.size / apps, ''),
        figure('calls to build one app', build.calls / apps, ''),
        figure('cost to build one app', (build.cost ?? NaN) / apps, '$'),
        figure('output per built screen', build.outputTokens / world.screens.size, 'tokens'),
        figure('screens imagined on random walks', imagined.length, ''),
        figure('output per imagined screen, mean', mean(imagined), 'tokens', { baseline: PAPER_TOKENS }),
        figure('output per imagined screen, most', Math.max(...imagined), 'tokens', { target: '≤ 1500' }),
        figure('output per step, mean', mean(costs.map(({ outputTokens }) => outputTokens)), 'tokens'),
        figure('steps with an unusable reply', 100 * mean(costs.map(({ failed }) => Number(failed))), '%'),
      ].filter(({ value }) => Number.isFinite(value));
    } finally {
      await models.close();
    }
  });
  return (await Promise.all(measured)).flat();
}
