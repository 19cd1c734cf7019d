import { readFileSync } from 'node:fs';
import path from 'node:path';
import pRetry from 'p-retry';
import { z } from 'zod';
import { mean } from '../base/collections.js';
import { DioramaError } from '../base/errors.js';
import { Endpoint } from '../model/endpoint.js';
import { EndpointError } from '../model/faults.js';
import { parseBaseUrl } from '../model/models.js';
import { HttpTransport } from '../model/transport.js';
import type { RowLoss } from './local-model.js';
import type { Scorer } from './loss.js';
import type { Row } from './rows.js';

const candidate = z.object({ logprob: z.number(), decoded_token: z.string().nullish() });
const replySchema = z.object({
  usage: z.object({ prompt_tokens: z.number() }),
  prompt_logprobs: z.array(z.record(z.string(), candidate).nullable()).nullish(),
});

function messagesOf({ prompt, images }: Row): object[] {
  const urls = images.map((file) => `data:image/${path.extname(file).slice(1)};base64,${readFileSync(file, 'base64')}`);
  return prompt.map(({ role, content }) => ({
    role,
    content:
      typeof content === 'string'
        ? content
        : content.map((part) =>
            part.type === 'text' ? part : { type: 'image_url', image_url: { url: urls.shift() } },
          ),
  }));
}

/** Teacher forcing on vLLM. Ask for one row at a time: the scores of a long prompt take much of a GPU's memory. */
export class ServedLoss implements Scorer {
  readonly #endpoint: Endpoint;

  constructor(
    baseUrl: string,
    private readonly model: string,
  ) {
    this.#endpoint = new Endpoint(new HttpTransport(parseBaseUrl(baseUrl), process.env.OPENAI_API_KEY?.trim() ?? ''));
  }

  async loss(row: Row): Promise<RowLoss> {
    const messages = messagesOf(row);
    // Only the server knows how many tokens its chat template and its images come to.
    const { usage } = await this.#post({ messages, add_generation_prompt: true });
    const whole = [...messages, { role: 'assistant', content: row.reply }];
    const scored = await this.#post({ messages: whole, add_generation_prompt: false, prompt_logprobs: 1 });
    // A position lists the likeliest token and, if that is another, the true one.
    const reply = (scored.prompt_logprobs ?? [])
      .slice(usage.prompt_tokens)
      .flatMap((candidates) => Object.values(candidates ?? {}).sort((a, b) => a.logprob - b.logprob)[0] ?? []);
    // A template may put a line break after the end of the turn, which no model is trained to write.
    while (/^\s+$/.test(reply.at(-1)?.decoded_token ?? '')) reply.pop();
    if (reply.length > 0) return { loss: mean(reply.map(({ logprob }) => -logprob)), tokens: reply.length };
    throw new DioramaError(`The endpoint ${this.#endpoint.baseUrl} gives no prompt_logprobs.`, {
      remedy:
        'Use vLLM, or leave the address out to score the checkpoint here. Other servers cannot score a given reply.',
    });
  }

  close(): Promise<void> {
    return this.#endpoint.close();
  }

  #post(request: object): Promise<z.infer<typeof replySchema>> {
    const body = { ...request, max_tokens: 1, temperature: 0, chat_template_kwargs: { enable_thinking: false } };
    const post = { stage: 'score', route: 'chat/completions', body: () => body, optional: [] };
    return pRetry(() => this.#endpoint.post(this.model, { ...post, reply: replySchema, megabytes: 64 }, 0), {
      retries: 4,
      shouldRetry: ({ error }) => error instanceof EndpointError && ['busy', 'dropped'].includes(error.kind),
    });
  }
}
