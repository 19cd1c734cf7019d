import { episodesFormat } from './episodes.js';
import type { Format } from './format.js';
import { llamaFactoryFormat } from './llamafactory.js';
import { openAiFormat } from './openai.js';
import { swiftFormat } from './swift.js';
import { tasksFormat } from './tasks.js';
import { transitionsFormat } from './transitions.js';
import { trlFormat } from './trl.js';
import { verlFormat } from './verl.js';

export const FORMATS: readonly Format[] = [
  episodesFormat,
  transitionsFormat,
  tasksFormat,
  trlFormat,
  llamaFactoryFormat,
  swiftFormat,
  verlFormat,
  openAiFormat,
];
