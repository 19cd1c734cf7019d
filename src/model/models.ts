import { getOrAdd } from '../base/collections.js';
import { DioramaError } from '../base/errors.js';
import { CallDesk, type DeskSettings } from './call-desk.js';
import { EndpointChat } from './chat.js';
import type { Connection } from './connection.js';
import type { Desk } from './desk.js';
import { EndpointEmbeddings } from './embeddings.js';
import { Endpoint } from './endpoint.js';
import { EndpointImages } from './image.js';
import type { Meter, Prices } from './meter.js';
import type { ChatModel, EmbeddingModel, ImageModel } from './model.js';
import { HttpTransport, type Transport } from './transport.js';

export interface ModelChoice {
  readonly model?: string;
  /** OpenAI's by default. For a model with a role, the main model's. */
  readonly baseUrl?: string;
  /** Carries its requests, in place of HTTP. It is closed with the models. */
  readonly transport?: Transport;
  /** Without them, cost is reported as unknown. */
  readonly prices?: Prices;
  /** Whether the model takes images. Found out with one call if not given. */
  readonly vision?: boolean;
}

export interface ModelSettings extends ModelChoice, Partial<DeskSettings> {
  /** Acts, and words tasks. By default, the main model. */
  readonly teacher?: ModelChoice;
  /** Writes screens. By default, the main model. */
  readonly simulator?: ModelChoice;
  /** Scores screens. By default, the main model. */
  readonly judge?: ModelChoice;
  /** Draws pictures. There is none unless it is named. */
  readonly image?: ModelChoice;
  /** Embeds texts. There is none unless it is named. */
  readonly embedding?: ModelChoice;
  /** How long a reply may take. By default it follows how long replies have taken. */
  readonly timeoutMs?: number;
  /** A desk elsewhere, which then keeps the replies and the limits. */
  readonly desk?: Desk;
}

/** A role is undefined when the user named no model for it. */
export interface Models {
  readonly teacher: ChatModel | undefined;
  readonly simulator: ChatModel | undefined;
  readonly judge: ChatModel | undefined;
  readonly image: ImageModel | undefined;
  readonly embedding: EmbeddingModel | undefined;
  readonly meter: Meter;
  readonly desk: CallDesk;
  close(): Promise<void>;
}

const OPENAI_URL = 'https://api.openai.com/v1';
export const DEFAULT_CONCURRENCY = 8;

/** Sends nothing until a model is asked something, and makes no file unless a model is named. */
export function openModels(settings: ModelSettings, apiKey = process.env.OPENAI_API_KEY ?? ''): Models {
  checkSettings(settings);
  const desk = new CallDesk({ ...settings, concurrency: settings.concurrency ?? DEFAULT_CONCURRENCY });
  const endpoints = new Map<string, Endpoint>();
  const connect = (role: string, { model, baseUrl, transport, prices }: ModelChoice = {}): Connection | undefined => {
    if (!model) return undefined;
    const reached =
      transport ?? new HttpTransport(parseBaseUrl(baseUrl ?? settings.baseUrl ?? OPENAI_URL), apiKey.trim());
    const endpoint = getOrAdd(endpoints, reached.baseUrl, () => new Endpoint(reached, settings.timeoutMs));
    if (!settings.desk) desk.openCache();
    return { role, model, prices, endpoint, desk: settings.desk ?? desk };
  };
  const chatFor = (role: string, choice: ModelChoice | undefined): ChatModel | undefined => {
    const connection = connect(role, choice);
    return connection && new EndpointChat(connection, choice?.vision);
  };
  const main = chatFor('main', settings);
  const [image, embedding] = [connect('image', settings.image), connect('embedding', settings.embedding)];
  return {
    teacher: chatFor('teacher', settings.teacher) ?? main,
    simulator: chatFor('simulator', settings.simulator) ?? main,
    judge: chatFor('judge', settings.judge) ?? main,
    image: image && new EndpointImages(image),
    embedding: embedding && new EndpointEmbeddings(embedding),
    meter: desk.meter,
    desk,
    close: async () => {
      await desk.close().finally(() => Promise.all([...endpoints.values()].map((endpoint) => endpoint.close())));
    },
  };
}

function checkSettings(settings: ModelSettings): void {
  const roles = [settings.teacher, settings.simulator, settings.judge, settings.image, settings.embedding];
  const usesBaseUrl = [settings, ...roles].some((choice) => choice?.model);
  if ((settings.baseUrl && !usesBaseUrl) || roles.some((role) => role?.baseUrl && !role.model)) {
    throw new DioramaError('A base URL was given without a model.', { remedy: 'Name the model too, with --model.' });
  }
  if ([settings, ...roles].some((choice) => choice?.model?.trim() === '')) {
    throw new DioramaError('The name of a model is empty.', { remedy: 'Give its name, or leave the option out.' });
  }
  const unpriced = [settings, ...roles].find((choice) => choice?.model && !choice.prices);
  if (settings.maxCost !== undefined && unpriced) {
    throw new DioramaError(`The cost cannot be limited, since the model "${unpriced.model}" has no price.`, {
      remedy: 'Give each model its price, as with --price 0.15,0.60. An image model cannot be used with --max-cost.',
    });
  }
  const { concurrency = DEFAULT_CONCURRENCY } = settings;
  if (!Number.isInteger(concurrency) || concurrency < 1) {
    throw new DioramaError(`Cannot make ${concurrency} model calls at a time.`, {
      remedy: 'Give a whole number from 1.',
    });
  }
  const amounts = [settings, ...roles].flatMap((choice) => Object.values<number | undefined>({ ...choice?.prices }));
  if (amounts.some((amount) => amount !== undefined && !(Number.isFinite(amount) && amount >= 0))) {
    throw new DioramaError('A price is negative or not a number.', { remedy: 'Give dollars per million tokens.' });
  }
}

/** With one slash at the end. The text is never quoted back, since it may hold a secret. */
export function parseBaseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new DioramaError('The base URL of the model is not an http or https address.', {
      remedy: 'Give one such as http://localhost:8080/v1.',
    });
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new DioramaError('The base URL of the model has a user name, a password, a query or a fragment.', {
      remedy: 'Leave them out, and put the key in OPENAI_API_KEY.',
    });
  }
  url.pathname = url.pathname.replace(/\/*$/, '/');
  return url;
}
