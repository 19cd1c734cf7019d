import { exec, execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { mkdir, mkdtemp, readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { hashOf } from '../../../src/base/hash.js';
import { EDITORS, wikiEdits } from './dokuwiki-content.js';
import { freePort, type RealSite, signIn, startServer } from './server.js';

const INSTALLATION = '/usr/share/dokuwiki';
const PASSWORD = 'disposable-copy-1';
const CONTENT_FOLDERS = ['pages', 'attic', 'media', 'media_attic'];
const WORKING_FOLDERS = ['meta', 'media_meta', 'cache', 'index', 'locks', 'tmp', 'log', 'sessions'];

/** Saves the edits a day apart, as DokuWiki would have logged them, then builds the search index. */
const SEED_SCRIPT = `<?php
define('NOSESSION', 1);
require '${INSTALLATION}/inc/init.php';
$edits = json_decode(file_get_contents(DOKU_CONF . 'edits.json'));
foreach ($edits as $day => $edit) {
  $time = 1740000000 + $day * 86400;
  $_SERVER['REMOTE_USER'] = $edit->editor;
  $type = page_exists($edit->id) ? DOKU_CHANGE_TYPE_EDIT : DOKU_CHANGE_TYPE_CREATE;
  $growth = strlen($edit->text) - strlen(rawWiki($edit->id));
  io_saveFile(wikiFN($edit->id), $edit->text);
  io_saveFile(wikiFN($edit->id, $time), $edit->text);
  touch(wikiFN($edit->id), $time);
  clearstatcache();
  addLogEntry($time, $edit->id, $type, $edit->summary, '', null, $growth);
}
foreach ($edits as $edit) idx_addPage($edit->id);
`;

function configuration(folder: string): Record<string, string> {
  const settings = {
    title: 'Ridgeway Field Station',
    savedir: folder,
    useacl: 1,
    useheading: 1,
    superuser: '@admin',
    updatecheck: 0,
    dnslookups: 0,
    license: '',
    recent_days: 36500,
  };
  const lines = Object.entries(settings).map(([name, value]) => `$conf['${name}'] = ${JSON.stringify(value)};\n`);
  const passwordHash = hash('md5', PASSWORD);
  return {
    'prepend.php': `<?php define('DOKU_CONF', '${folder}/');`,
    'local.php': `<?php\n${lines.join('')}`,
    'acl.auth.php': '*\t@ALL\t1\n*\t@user\t8\n',
    'users.auth.php': Object.entries(EDITORS)
      .map(([login, name]) => `${login}:${passwordHash}:${name}:${login}@example.com:user\n`)
      .join(''),
    'edits.json': JSON.stringify(wikiEdits()),
    'seed.php': SEED_SCRIPT,
  };
}

async function fingerprint(folder: string): Promise<string> {
  const paths = [join(folder, 'users.auth.php'), join(folder, 'meta', '_dokuwiki.changes')];
  for (const name of CONTENT_FOLDERS) {
    const entries = await readdir(join(folder, name), { recursive: true, withFileTypes: true });
    paths.push(...entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name)));
  }
  return hashOf((await Promise.all(paths.sort().map(async (path) => path + hashOf(await readFile(path))))).join());
}

/** Needs Debian's `dokuwiki` and `php-cli`. Its configuration and data are kept in a temporary folder. */
export async function startDokuWiki(): Promise<RealSite> {
  const folder = await mkdtemp(join(tmpdir(), 'diorama-dokuwiki-'));
  for (const name of [...CONTENT_FOLDERS, ...WORKING_FOLDERS]) await mkdir(join(folder, name));
  for (const [name, text] of Object.entries(configuration(folder))) await writeFile(join(folder, name), text);
  const options = ['-d', `auto_prepend_file=${folder}/prepend.php`, '-d', `session.save_path=${folder}/sessions`];
  await promisify(execFile)('php', [...options, join(folder, 'seed.php')]);

  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}/doku.php`;
  const stopServer = await startServer(url, ['php', ...options, '-S', address, '-t', INSTALLATION], {
    PHP_CLI_SERVER_WORKERS: '4',
  });
  const authFile = join(folder, 'auth.json');
  await signIn(`${url}?id=start&do=login`, { u: 'ines', p: PASSWORD }, authFile);

  return {
    url,
    authFile,
    dataFingerprint: () => fingerprint(folder),
    snapshot: async () => {
      const folders = 'pages attic meta index cache locks';
      await promisify(exec)(`mkdir kept && cp -a ${folders} kept`, { cwd: folder });
      return `cd '${folder}' && rm -rf ${folders} && cp -a kept/* .`;
    },
    replaceText: async (old, now) => {
      for (const name of await readdir(join(folder, 'pages'), { recursive: true })) {
        if (!name.endsWith('.txt')) continue;
        const file = join(folder, 'pages', name);
        // With another time, DokuWiki would log an edit.
        const { atime, mtime } = await stat(file);
        await writeFile(file, (await readFile(file, 'utf8')).replaceAll(old, now));
        await utimes(file, atime, mtime);
      }
      await promisify(exec)('rm -rf cache/*', { cwd: folder });
    },
    stop: async () => {
      await stopServer();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
