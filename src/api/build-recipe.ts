import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { hashOf } from '../base/hash.js';
import { digestOf, MARKER, readMarker } from '../base/output-folder-marker.js';
import { packageInfo } from '../base/package-info.js';
import type { Pinned } from '../base/same-settings.js';
import type { BuildOptions } from './build-options.js';
import { flagOf } from './options.js';
import { partsOf, type Source } from './source.js';

/** What a world is made from. Only hashes of it are stored, since an address or a command may hold a secret. */
export interface Recipe {
  readonly source: string;
  /** What an unfinished recording must be taken up with. */
  readonly pinned: Pinned;
  /** Of all that decides the world. Undefined if that cannot be told without building it. */
  readonly hash: string | undefined;
}

const PINNED = ['maxScreens', 'device', 'auth', 'allowRequest', 'allowWrites', 'allowDeletes'] as const;

/** Each file's size and time, which change with its content, leaving out what Diorama wrote there. */
function stampsUnder(dir: string, out: string): unknown[] {
  return readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    const file = path.resolve(dir, entry.name);
    if (entry.name.startsWith(MARKER) || `${out}${path.sep}`.startsWith(`${file}${path.sep}`)) return [];
    if (entry.isDirectory()) return readMarker(file) ? [] : stampsUnder(file, out);
    const stats = statSync(file, { throwIfNoEntry: false });
    return [[file, stats?.size, stats?.mtimeMs]];
  });
}

function nameOf(part: Source): unknown {
  if (part.kind === 'site') return part.urls;
  return part.kind === 'import' ? path.resolve(part.path) : part.kind === 'world' ? path.resolve(part.dir) : part.kind;
}

/** `name` stands for a source whose address is not the same twice. */
export function recipeOf(source: Source, options: BuildOptions, name?: string): Recipe {
  const parts = partsOf(source);
  const paths = parts.flatMap((part) => (part.kind === 'import' ? part.path : part.kind === 'world' ? part.dir : []));
  const pinned = Object.fromEntries(PINNED.map((option) => [flagOf(option), options[option] || undefined]));
  const { describe, platform, preset, holdout, byHand, maxWrites, resetCommand, values, seed = 0 } = options;
  const isDescribed = source.kind === 'description';
  const usesModels = isDescribed || parts.some(({ kind }) => kind === 'import');
  const deciding = [
    [packageInfo().version, name ?? parts.map(nameOf), pinned],
    [describe, platform, preset, holdout, byHand, maxWrites, resetCommand],
    values && statSync(values, { throwIfNoEntry: false })?.isFile() && digestOf(values),
    (isDescribed || holdout) && seed,
    usesModels && [options.simulatorModel ?? options.model, options.imageModel],
  ];
  // A single file may refer to pictures anywhere.
  const stamps = paths.every((it) => statSync(it).isDirectory())
    ? paths.map((dir) => stampsUnder(dir, path.resolve(options.out)))
    : undefined;
  return {
    source: hashOf(JSON.stringify(parts.map(nameOf))),
    pinned,
    hash: stamps && hashOf(JSON.stringify([deciding, stamps])),
  };
}
