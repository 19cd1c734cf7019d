import { existsSync, readdirSync, statSync } from 'node:fs';
import { isIP } from 'node:net';
import path from 'node:path';
import { DioramaError } from '../base/errors.js';
import type { Importer } from '../capture/importer/importer.js';
import { importerFor, IMPORTERS } from '../capture/importers.js';
import { isWorldFolder } from '../world/store.js';
import { partOf } from './part-of.js';

export { partOf };

export type Source =
  | { readonly kind: 'site'; readonly urls: string[] }
  | { readonly kind: 'import'; readonly path: string; readonly importer: Importer }
  | { readonly kind: 'world'; readonly dir: string }
  | { readonly kind: 'description' }
  | { readonly kind: 'several'; readonly parts: readonly Source[] };

const ENTRIES_TRIED = 50;

function whatIsRead(): string {
  return `Give a site's http(s) address, a world, or a recording: ${IMPORTERS.map(({ name }) => name).join(', ')}.`;
}

/** These look like host names, but are far likelier a mistyped file or a folder named after an Android package. */
const LOOKS_LOCAL = /\.(jsonl?|js|html?|xml|txt|csv|db|zip|tar|gz|tgz|apk|png)$|^(com|org|net)\.[^:]+$/i;
const HOST = /^(localhost|(\d+\.){3}\d+|\[[\da-f:]+\]|([\p{L}\d-]+\.)+\p{L}{2,}|[\w-]+(?=:\d))(:\d+)?$/iu;

/** An address typed without its scheme. Servers on a port or a private name seldom have a certificate. */
function withScheme(text: string): string | undefined {
  const authority = text.split(/[/?#]/, 1)[0] ?? '';
  if (!HOST.test(authority) || LOOKS_LOCAL.test(authority) || !URL.canParse(`https://${text}`)) return undefined;
  const { hostname, port } = new URL(`https://${text}`);
  const isPrivate = isIP(hostname.replace(/[[\]]/g, '')) || /(^|\.)(localhost|local|test|internal)$/.test(hostname);
  const secure = /:8?443$/.test(authority) || !(isPrivate || port);
  return `${secure ? 'https' : 'http'}://${text}`;
}

function recognizePath(given: string): Source {
  const world = partOf(given, 'world', isWorldFolder);
  if (isWorldFolder(world)) return { kind: 'world', dir: world };
  const importer = importerFor(given);
  if (importer) return { kind: 'import', path: given, importer };
  if (!statSync(given).isDirectory())
    throw new DioramaError(`${given} is a file, not a folder.`, { remedy: whatIsRead() });
  const entries = readdirSync(given).map((name) => path.join(given, name));
  if (entries.length === 0) throw new DioramaError(`The folder ${given} is empty.`, { remedy: whatIsRead() });
  const inner = entries.slice(0, ENTRIES_TRIED).find(importerFor);
  throw new DioramaError(`The folder ${given} is not a recording that Diorama can read.`, {
    remedy: inner ? `Name one recording inside it, such as ${inner}.` : whatIsRead(),
  });
}

function recognizeOne(text: string): Source {
  if (existsSync(text)) return recognizePath(text);
  const address = /^[a-z][\w+.-]*:\/\//i.test(text) ? text : withScheme(text);
  if (address === undefined) throw new DioramaError(`There is no folder named "${text}".`, { remedy: whatIsRead() });
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new DioramaError(`${text} is not a valid http(s) address.`, { remedy: whatIsRead() });
  }
  return { kind: 'site', urls: [new URL(address).href] };
}

/** All addresses make one site, and a path that is given twice counts once. */
export function recognizeSource(texts: readonly string[]): Source {
  const given = [...new Map(texts.map((text) => [path.resolve(text), text])).values()].map(recognizeOne);
  const urls = given.flatMap((source) => (source.kind === 'site' ? source.urls : []));
  const parts: Source[] = given.filter(({ kind }) => kind !== 'site');
  if (urls.length > 0) parts.push({ kind: 'site', urls });
  if (!parts[0]) throw new DioramaError('No source was given.', { remedy: whatIsRead() });
  return parts.length === 1 ? parts[0] : { kind: 'several', parts };
}

export function partsOf(source: Source): readonly Source[] {
  return source.kind === 'several' ? source.parts : [source];
}
