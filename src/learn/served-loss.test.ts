import { expect, it, onTestFinished } from 'vitest';
import { startScriptedEndpoint, type Script } from '../../tests/support/scripted-server.js';
import { ServedLoss } from './served-loss.js';

const ROW = { prompt: [{ role: 'user', content: 'Hi' }], reply: 'stop', images: [], place: '' } as const;

async function served(script: Script): Promise<ServedLoss> {
  const { baseUrl, stop } = await startScriptedEndpoint(script);
  const loss = new ServedLoss(baseUrl, 'student');
  onTestFinished(() => loss.close().then(stop));
  return loss;
}

it('takes the true tokens of the reply and its end, and neither the prompt nor the likeliest', async () => {
  const scores = [
    null,
    { 4: { logprob: -9, decoded_token: 'Hi' } },
    { 1: { logprob: -0.1, decoded_token: 'click' }, 7: { logprob: -3, decoded_token: 'stop' } },
    { 2: { logprob: -1, decoded_token: '<|im_end|>' } },
    { 3: { logprob: -8, decoded_token: '\n' } },
  ];
  const model = await served(({ prompt }) => ({
    body: prompt.includes('stop')
      ? { usage: { prompt_tokens: 5 }, prompt_logprobs: scores }
      : { usage: { prompt_tokens: 2 } },
  }));
  expect(await model.loss(ROW)).toEqual({ loss: 2, tokens: 2 });
});

it('refuses a server that cannot score', async () => {
  const model = await served(() => ({ body: { usage: { prompt_tokens: 2 } } }));
  await expect(model.loss(ROW)).rejects.toThrow('gives no prompt_logprobs');
});
