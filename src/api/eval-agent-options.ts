import { z } from 'zod';
import { DioramaError } from '../base/errors.js';
import type { BaselineName } from '../eval/agent/baselines.js';
import { MATCHER_NAMES, type MatcherName } from '../eval/agent/matcher-names.js';
import type { Policy } from '../eval/agent/policy.js';
import { arenaSchema, type ArenaOptions } from './arena-options.js';
import { checkOptions, common, flag, flagOf, oneOf, wholeNumber, type CommonOptions } from './options.js';
import { realSiteShape, type RealSiteOptions } from './real-site-options.js';

/** `model` is the agent, and no other role falls back on it. Give it, a `baseline` or a `policy`. */
export interface AgentOptions extends Partial<CommonOptions>, ArenaOptions, RealSiteOptions {
  readonly baseline?: BaselineName;
  readonly policy?: Policy;
  /** The model can only choose among the replies that take a valid action. */
  readonly constrain?: boolean;
  readonly temperature?: number;
  /** Of one reply. */
  readonly maxTokens?: number;
  /** Offline. By default, `strict`. */
  readonly matcher?: MatcherName;
  /** Of the tasks. By default, `test`. */
  readonly split?: 'train' | 'test' | 'all';
  /** Take only so many tasks or trajectories, which the seed picks. */
  readonly limit?: number;
  readonly seed?: number;
}

const TEMPERATURE = 'a number from 0 to 2';

export const agentSchema = arenaSchema.extend({
  ...common.partial().shape,
  ...realSiteShape,
  baseline: oneOf(['random', 'word-overlap']).optional(),
  policy: z.instanceof(Function, { error: 'a function' }).optional(),
  constrain: flag,
  temperature: z.number({ error: TEMPERATURE }).min(0, TEMPERATURE).max(2, TEMPERATURE).optional(),
  maxTokens: wholeNumber(1, 100_000),
  matcher: oneOf(MATCHER_NAMES).optional(),
  split: oneOf(['train', 'test', 'all']).optional(),
  limit: wholeNumber(1, Number.MAX_SAFE_INTEGER),
  seed: wholeNumber(0, Number.MAX_SAFE_INTEGER),
});

export function checkAgentOptions(options: AgentOptions): void {
  checkOptions(agentSchema, options);
  const { model, baseline, policy, tasks, url } = options;
  if ([model, baseline, policy].filter((agent) => agent !== undefined).length !== 1) {
    throw new DioramaError('Name exactly one agent.', {
      remedy: 'Give --model with a name or a checkpoint folder, or --baseline random or word-overlap.',
    });
  }
  const refuse = (names: readonly (keyof AgentOptions)[], when: string): void => {
    const idle = names.find((name) => options[name] !== undefined && options[name] !== false);
    if (idle) throw new DioramaError(`${flagOf(idle)} does nothing ${when}.`, { remedy: 'Leave it out.' });
  };
  if (model === undefined) refuse(['constrain', 'temperature', 'maxTokens'], 'without --model');
  if (url !== undefined && tasks === undefined) {
    throw new DioramaError('On the real site, an agent needs tasks.', {
      remedy:
        'Name their world first, and a `tasks` export with --tasks: diorama eval agent WORLD --tasks DIR --url URL.',
    });
  }
  if (tasks === undefined) refuse(['split', 'maxSteps', 'onUnknown', 'simulatorModel'], 'without --tasks');
  else refuse(['matcher'], 'with --tasks');
  if (url !== undefined) refuse(['onUnknown', 'simulatorModel'], 'on the real site');
}
