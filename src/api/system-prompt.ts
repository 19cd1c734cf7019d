import { readFileSync, statSync } from 'node:fs';
import { DioramaError } from '../base/errors.js';

export function readSystemPrompt({ systemPrompt: file }: { readonly systemPrompt?: string }): string | undefined {
  if (file === undefined) return undefined;
  const prompt =
    statSync(file, { throwIfNoEntry: false })?.isFile() && readFileSync(file, 'utf8').replace(/^\ufeff/, '');
  if (!prompt)
    throw new DioramaError(`There is no system prompt in ${file}.`, { remedy: 'Name a text file that holds one.' });
  const tag = /<(image|video|audio)>/.exec(prompt)?.[0];
  if (!tag) return prompt;
  throw new DioramaError(`The system prompt in ${file} holds ${tag}, which trainers count as an attachment.`, {
    remedy: 'Take it out. Each screenshot is put in its place for you.',
  });
}
