import { aitz } from './aitz/aitz.js';
import { appAgent } from './appagent/appagent.js';
import { crawljax } from './crawljax/crawljax.js';
import { droidbot } from './droidbot/import.js';
import { dumps } from './dumps/dumps.js';
import type { Importer } from './importer/importer.js';
import { jsonl } from './jsonl/jsonl.js';
import { kea } from './kea/kea.js';
import { rico } from './rico/rico.js';
import { screenshots } from './screenshot/folder.js';
import { webArena } from './webarena/webarena.js';

/** Bare dumps and screenshots come last, since other formats hold them too. */
export const IMPORTERS: readonly Importer[] = [
  jsonl,
  kea,
  droidbot,
  rico,
  appAgent,
  aitz,
  webArena,
  crawljax,
  dumps,
  screenshots,
];

export function importerFor(path: string): Importer | undefined {
  return IMPORTERS.find((importer) => importer.recognizes(path));
}
