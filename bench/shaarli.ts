import { createHmac } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRandom } from '../src/base/random.js';
import { freePort, startServer, type RealSite } from '../tests/support/sites/server.js';

const INSTALLATION = '/usr/share/shaarli';
const SECRET = 'disposable-copy';
const SUBJECTS = 'sourdough beekeeping telescopes bicycles typography compost origami kayaks pottery chess'.split(' ');
const ANGLES = ['A short history of', 'Getting started with', 'Common mistakes in', 'A reading list on', 'Tools for'];
const LEVELS = ['beginner', 'advanced', 'reference', 'weekend'];

/** Debian's build has its data folder written into one constructor, so the site runs on a copy of that file. */
const ROUTER = `<?php
if (is_file('${INSTALLATION}' . parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH))) return false;
chdir('${INSTALLATION}');
$_SERVER['SCRIPT_NAME'] = '/index.php';
require 'autoload.php';
$source = file_get_contents('application/config/ConfigManager.php');
eval('?>' . str_replace(['/var/lib/shaarli/data', '/var/cache/shaarli'], __DIR__, $source));
require 'index.php';
`;

const CONFIGURATION = {
  credentials: { login: 'reader', hash: SECRET, salt: SECRET },
  general: { title: 'Weekend Reading', timezone: 'UTC', links_per_page: 10 },
  api: { enabled: true, secret: SECRET },
  updates: { check_updates: false },
  thumbnails: { mode: 'none' },
};

function apiToken(): string {
  const parts = [{ typ: 'JWT', alg: 'HS512' }, { iat: Math.floor(Date.now() / 1000) }];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
  return `${signed}.${createHmac('sha512', SECRET).update(signed).digest('base64url')}`;
}

async function seed(url: string): Promise<void> {
  const random = createRandom('bookmarks');
  const titles = random.shuffled(SUBJECTS.flatMap((subject) => ANGLES.map((angle) => ({ subject, angle }))));
  for (const [number, { subject, angle }] of titles.entries()) {
    const link = {
      url: `https://${subject}.example.org/${number}`,
      title: `${angle} ${subject}`,
      description: `About ${3 + random.below(40)} minutes to read.`,
      tags: [subject, random.pick(LEVELS)],
      created: new Date(Date.UTC(2025, 2, 1 + (number >> 2), number % 24)).toISOString().replace('.000Z', '+00:00'),
    };
    const headers = { authorization: `Bearer ${apiToken()}`, 'content-type': 'application/json' };
    const response = await fetch(`${url}api/v1/links`, { method: 'POST', headers, body: JSON.stringify(link) });
    if (response.status !== 201) throw new Error(`Shaarli refused a bookmark: ${await response.text()}`);
  }
}

/** A bookmark manager with 50 links. Needs Debian's `shaarli` and `php-cli`. */
export async function startShaarli(): Promise<Pick<RealSite, 'url' | 'stop'>> {
  const folder = await mkdtemp(join(tmpdir(), 'diorama-shaarli-'));
  for (const name of ['tmp', 'cache', 'pagecache', 'sessions']) await mkdir(join(folder, name));
  await writeFile(join(folder, 'router.php'), ROUTER);
  await writeFile(join(folder, 'config.json.php'), `<?php /*\n${JSON.stringify(CONFIGURATION)}\n*/ ?>`);
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}/`;
  const options = ['-d', `session.save_path=${folder}/sessions`, '-d', 'display_errors=0'];
  const stopServer = await startServer(
    url,
    ['php', ...options, '-S', address, '-t', INSTALLATION, join(folder, 'router.php')],
    { PHP_CLI_SERVER_WORKERS: '4' },
  );
  await seed(url);
  return {
    url,
    stop: async () => {
      await stopServer();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
