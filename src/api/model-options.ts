import path from 'node:path';
import { z } from 'zod';
import { cacheFolder } from '../base/cache-folder.js';
import { LocalModel, localSourceOf, takesImages } from '../learn/local-model.js';
import type { Prices } from '../model/meter.js';
import { openModels, type ModelChoice, type Models, type ModelSettings } from '../model/models.js';

/** Any OpenAI-compatible endpoint. The key is read from `OPENAI_API_KEY`. */
export interface ModelOptions {
  /** Plays every role that has no model of its own. With none, no model is called. A folder or `hf:NAME` runs here. */
  readonly model?: string;
  /** OpenAI's by default. */
  readonly baseUrl?: string;
  /** Dollars per million tokens, as `IN,OUT`. Without it, cost is reported as unknown. */
  readonly price?: string;
  /** Whether the models take images. Found out with one call if not given. */
  readonly vision?: boolean;
  readonly teacherModel?: string;
  readonly teacherBaseUrl?: string;
  readonly teacherPrice?: string;
  readonly simulatorModel?: string;
  readonly simulatorBaseUrl?: string;
  readonly simulatorPrice?: string;
  readonly judgeModel?: string;
  readonly judgeBaseUrl?: string;
  readonly judgePrice?: string;
  /** Draws pictures. It is never the main model. */
  readonly imageModel?: string;
  readonly imageBaseUrl?: string;
  /** Embeds texts. It is never the main model. */
  readonly embeddingModel?: string;
  readonly embeddingBaseUrl?: string;
  readonly embeddingPrice?: string;
  /** The most requests at a time to each endpoint. Fewer are sent while it is overloaded. */
  readonly modelConcurrency?: number;
  /** For each endpoint. */
  readonly requestsPerMinute?: number;
  readonly tokensPerMinute?: number;
  /** Seconds after which a silent call is sent again. By default it follows how long replies have taken. */
  readonly modelTimeout?: number;
  /** In dollars. The work ends before a call could pass it. */
  readonly maxCost?: number;
  /** The same for tokens, read and written together. */
  readonly maxTotalTokens?: number;
  /** The file that keeps replies, so that none is bought twice. */
  readonly cache?: string;
}

const name = z.string({ error: "a model's name" }).optional();
const address = z.string({ error: 'an address' }).optional();
const PRICE_FORM = 'dollars per million tokens in and out, such as 0.15,0.60';
const price = z
  .string({ error: PRICE_FORM })
  .regex(/^\s*\d*\.?\d+\s*,\s*\d*\.?\d+\s*$/, { error: PRICE_FORM })
  .optional();

const positive = (error: string): z.ZodOptional<z.ZodNumber> => z.number({ error }).positive({ error }).optional();

export const modelShape = {
  ...{ model: name, baseUrl: address, price },
  ...{ teacherModel: name, teacherBaseUrl: address, teacherPrice: price },
  ...{ simulatorModel: name, simulatorBaseUrl: address, simulatorPrice: price },
  ...{ judgeModel: name, judgeBaseUrl: address, judgePrice: price },
  ...{ imageModel: name, imageBaseUrl: address },
  ...{ embeddingModel: name, embeddingBaseUrl: address, embeddingPrice: price },
  vision: z.boolean({ error: 'true or false' }).optional(),
  modelConcurrency: z.int({ error: 'a whole number from 1' }).optional(),
  requestsPerMinute: positive('a number above 0'),
  tokensPerMinute: positive('a number above 0'),
  modelTimeout: positive('a number of seconds above 0'),
  maxCost: positive('an amount of dollars above 0, such as 2.50'),
  maxTotalTokens: positive('a number of tokens above 0'),
  cache: z.string({ error: 'the path of a file' }).min(1, { error: 'the path of a file' }).optional(),
};

/** Where models are served, at what price and how fast: all that does not say which they are. */
export const SETTINGS_OF_MODELS = Object.keys(modelShape).filter((option) => !/^(model|vision)$|Model$/.test(option));

export function pricesOf(priceText: string | undefined): Prices | undefined {
  const [input, output] = priceText?.split(',').map(Number) ?? [];
  return input === undefined || output === undefined ? undefined : { input, output };
}

export function priceOfModel(options: ModelOptions, model: string): Prices | undefined {
  const role = (['teacher', 'simulator', 'judge'] as const).find((it) => options[`${it}Model`] === model);
  return pricesOf(role ? options[`${role}Price`] : options.price);
}

export function modelsFor(options: ModelOptions, { desk }: Pick<ModelSettings, 'desk'> = {}): Models {
  const { vision, modelConcurrency: concurrency, requestsPerMinute, tokensPerMinute, modelTimeout } = options;
  const { maxCost, maxTotalTokens } = options;
  const choice = (model?: string, baseUrl?: string, priceText?: string): ModelChoice => ({
    model,
    baseUrl,
    vision,
    prices: pricesOf(priceText),
  });
  // A server may well name its model by a folder, so an address that is meant for the model comes first.
  const sharedUrl = options.model === undefined ? options.baseUrl : undefined;
  const chat = (model?: string, baseUrl?: string, priceText?: string): ModelChoice => {
    const source = model && (baseUrl ?? sharedUrl) === undefined ? localSourceOf(model) : undefined;
    if (source === undefined) return choice(model, baseUrl, priceText);
    return {
      ...choice(model, baseUrl, priceText ?? '0,0'),
      vision: vision ?? takesImages(source),
      transport: new LocalModel(source),
    };
  };
  return openModels({
    ...chat(options.model, options.baseUrl, options.price),
    teacher: chat(options.teacherModel, options.teacherBaseUrl, options.teacherPrice),
    simulator: chat(options.simulatorModel, options.simulatorBaseUrl, options.simulatorPrice),
    judge: chat(options.judgeModel, options.judgeBaseUrl, options.judgePrice),
    image: choice(options.imageModel, options.imageBaseUrl),
    embedding: choice(options.embeddingModel, options.embeddingBaseUrl, options.embeddingPrice),
    ...{ maxCost, maxTotalTokens, concurrency, requestsPerMinute, tokensPerMinute, desk },
    timeoutMs: modelTimeout && modelTimeout * 1000,
    cacheFile: options.cache ?? path.join(cacheFolder(), 'replies.db'),
  });
}
