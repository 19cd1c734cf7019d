import sharp from 'sharp';
import { z } from 'zod';
import { dialectFor } from '../action/dialects/dialects.js';
import { DioramaError, required } from '../base/errors.js';
import { modelPolicy } from '../eval/agent/model-policy.js';
import type { PastStep } from '../eval/agent/policy.js';
import { callsFor } from '../eval/browsergym/calls.js';
import { pageOf } from '../eval/browsergym/page.js';
import { reportSchema, type Report } from '../eval/browsergym/report.js';
import { PROCESSOR_MAX_PIXELS } from '../export/chat.js';
import { readCheckpoint } from '../learn/checkpoint.js';
import { hear, type Dialogue } from './dialogue.js';
import { agentSchema, type AgentOptions } from './eval-agent-options.js';
import { sceneOf } from './eval-agent-scene.js';
import { modelShape, modelsFor, type ModelOptions } from './model-options.js';
import { checkOptions, text } from './options.js';
import { readSystemPrompt } from './system-prompt.js';

const POLICY = {
  dialect: true,
  systemPrompt: true,
  maxPixels: true,
  constrain: true,
  temperature: true,
  maxTokens: true,
} as const;

export interface BrowserGymOptions extends ModelOptions, Pick<AgentOptions, keyof typeof POLICY> {
  readonly model: string;
}

export interface BrowserGymStep {
  /** Calls of BrowserGym's high-level actions, one a line. Null once the agent has stopped. */
  readonly action: string | null;
  readonly reply: string;
  /** The screen as the dialect prints it. */
  readonly text: string;
  /** Why the reply does nothing, if it is the agent's mistake. */
  readonly error: string | null;
}

/** It plays one episode at a time. An observation with no last action begins the next. */
export interface BrowserGymAgent {
  act(observation: unknown): Promise<BrowserGymStep>;
  close(): Promise<void>;
}

interface Session {
  dialogue: Dialogue;
  readonly history: PastStep[];
  readonly screenshots: Uint8Array[];
  openList?: string;
}

const NOTHING = 'noop(0)';

const schema = agentSchema.pick(POLICY).extend({ ...modelShape, model: text("a model's name, or a checkpoint") });

function checkedReport(observation: unknown): Report {
  const { data, error } = reportSchema.safeParse(observation);
  if (data) return data;
  throw new DioramaError(`That is no observation of BrowserGym's: ${z.prettifyError(error).slice(0, 300)}`, {
    remedy: 'Use diorama.browser_agent.StudentAgent, and give it observations as the environment made them.',
  });
}

/** A model as an agent in BrowserGym, with the prompts of an export. */
export function openBrowserGymAgent(options: BrowserGymOptions): BrowserGymAgent {
  checkOptions(schema, options);
  const { dialect: name = readCheckpoint(options.model)?.dialect, maxPixels = PROCESSOR_MAX_PIXELS } = options;
  const opening = { dialect: dialectFor('web', name, maxPixels), systemPrompt: readSystemPrompt(options) };
  // A name may stand for other weights than it did last time.
  const models = modelsFor({ cache: ':memory:', ...options });
  const policy = modelPolicy(required(models.teacher, 'model'), options);
  let session: Session | undefined;
  let asked = 0;

  async function act(given: unknown): Promise<BrowserGymStep> {
    const report = checkedReport(given);
    if (!session || report.last_action === '') {
      const dialogue = { ...opening, instruction: report.goal, language: 'en', turns: [] };
      session = { dialogue, history: [], screenshots: [] };
    }
    const { dialogue, history, screenshots } = session;
    // BrowserGym takes a stop for a message, and only some of its tasks end there.
    if (history.at(-1)?.action?.type === 'stop') return { action: null, reply: '', text: '', error: null };

    const png = Buffer.from(report.screenshot, 'base64');
    const { width, height } = await sharp(png).metadata();
    const page = pageOf(report, { width, height }, session.openList);
    const { observation } = page;
    const scene = sceneOf(dialogue, observation, (step) => Promise.resolve(screenshots[step] ?? png));
    const reply = await policy({ ...scene, history, seed: `${asked++}` });
    const { dialogue: after, parsed } = hear(dialogue, reply, observation);
    const done = parsed.ok ? callsFor(parsed.action, page) : parsed;
    history.push({ observation, action: parsed.ok ? parsed.action : undefined });
    screenshots.push(png);
    session = { ...session, dialogue: after, openList: done.ok ? done.openList : session.openList };
    const step = { reply, text: opening.dialect.observationText(observation) };
    if (done.ok) return { ...step, action: done.calls.join('\n'), error: null };
    return { ...step, action: NOTHING, error: done.reason };
  }

  return { act, close: () => models.close() };
}
