import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { denialOf, listen } from './local-only.js';

const host = '127.0.0.1:8000';

test.each([
  { host },
  { host: 'localhost' },
  { host: '[::1]:8000', origin: 'http://[::1]:8000' },
  { host, origin: `http://${host}`, 'sec-fetch-site': 'same-origin' },
  { host, 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' },
])('serves %o', (headers) => expect(denialOf(headers)).toBeUndefined());

test.each([
  {},
  { host: 'shop.test:8000' },
  { host: '127.0.0.1.shop.test' },
  { host: 'localhost.shop.test' },
  { host, origin: 'null' },
  { host, origin: 'http://shop.test' },
  { host, origin: 'http://127.0.0.1:3000' },
  { host, 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'image' },
  { host, 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'iframe' },
])('refuses %o', (headers) => expect(denialOf(headers)?.status).toBe(403));

test('with a token, serves those who bear it under any name, and nobody else', () => {
  expect(denialOf({ host: 'trainer.test', authorization: 'Bearer secret' }, 'secret')).toBeUndefined();
  expect(denialOf({ host, authorization: 'Bearer secre' }, 'secret')?.status).toBe(401);
  expect(denialOf({ host }, 'secret')?.status).toBe(401);
});

test('names a port that is in use', async () => {
  const first = createServer();
  const { port } = new URL(await listen(first, 0));
  onTestFinished(() => void first.close());
  await expect(listen(createServer(), Number(port))).rejects.toThrow(`Port ${port} is in use`);
});
