import { onTestFinished } from 'vitest';
import { z } from 'zod';
import type { ChatModel, ImageModel, Question } from '../../src/model/model.js';
import { type Models, type ModelSettings, openModels } from '../../src/model/models.js';
import { startScriptedEndpoint, type Script, type ScriptedEndpoint } from './scripted-server.js';

// The server has a file of its own because benchmarks, which cannot load vitest, use it too.
export * from './scripted-server.js';

export interface ScriptedModels extends Models, Omit<ScriptedEndpoint, 'stop'> {
  readonly simulator: ChatModel;
  readonly image: ImageModel;
}

/** Real models on a scripted endpoint, for as long as the running test lasts. */
export async function scriptedModels(
  script: Script,
  settings: ModelSettings = {},
  apiKey = '',
): Promise<ScriptedModels> {
  const { baseUrl, requests, stop } = await startScriptedEndpoint(script);
  const models = openModels({ model: 'scripted', image: { model: 'painter' }, baseUrl, ...settings }, apiKey);
  onTestFinished(() => models.close().then(stop));
  return { ...models, simulator: models.simulator!, image: models.image!, baseUrl, requests };
}

/** A question for tests that are not about what is asked. */
export const PRICE_QUESTION: Question<{ price: number }> = {
  stage: 'delta',
  messages: [
    { role: 'system', content: 'You price things.' },
    { role: 'user', content: 'A kettle.' },
  ],
  schema: z.object({ price: z.number() }),
  temperature: 0.5,
  seed: 1,
  maxTokens: 100,
};
