import { exec, execFile, execFileSync } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'libsql';
import { hashOf } from '../../../src/base/hash.js';
import { ADMIN, PASSWORD, SIGNED_IN_USER, seedGitea } from './gitea-seed.js';
import { freePort, type RealSite, signIn, startServer } from './server.js';

function settingsFor(folder: string, port: number): string {
  return `
APP_NAME = Harbour Code
RUN_USER = ${userInfo().username}
WORK_PATH = ${folder}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = ${folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[repository]
ROOT = ${folder}/repositories
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
TYPE = channel
[actions]
ENABLED = false
[migrations]
ALLOWED_DOMAINS = none.invalid
[openid]
ENABLE_OPENID_SIGNIN = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`;
}

/** Gitea itself updates these on a GET (what was read, the last diff style), or in the background after seeding. */
const BOOKKEEPING_TABLES =
  /^(notification|issue_user|user_setting|language_stat|repo_indexer_status|repo_license|sqlite_.*)$/;
const BOOKKEEPING_COLUMNS = /^(updated_unix|last_login_unix|diff_view_style|size|git_size)$/;

function fingerprint(folder: string): string {
  const database = new Database(join(folder, 'gitea.db'));
  const tables = database.prepare(`select name from sqlite_master where type = 'table'`).pluck().all() as string[];
  const rows = tables
    .filter((table) => !BOOKKEEPING_TABLES.test(table))
    .map((table) => database.prepare(`select * from "${table}"`).all());
  const repositories = database.prepare(`select lower(owner_name) || '/' || lower_name from repository`).pluck().all();
  database.close();
  const refs = repositories.map((name) =>
    execFileSync('git', ['for-each-ref'], { cwd: join(folder, 'repositories', `${name}.git`), encoding: 'utf8' }),
  );
  return hashOf(JSON.stringify([rows, refs], (key, value) => (BOOKKEEPING_COLUMNS.test(key) ? undefined : value)));
}

/** Seeding makes many rows within one second. Lists sort by that second, so each start would order them its own way. */
function spreadInTime(folder: string): void {
  const database = new Database(join(folder, 'gitea.db'), { timeout: 30_000 });
  const began = Math.floor(Date.now() / 1000) - 3600;
  // Pushes of tags are logged in the background, at no fixed place in the feed.
  database.exec(`delete from action where op_type = 9; update action set created_unix = ${began} + id`);
  for (const table of ['repository', 'issue', 'milestone', 'user']) {
    database.exec(`update "${table}" set created_unix = ${began} + id, updated_unix = ${began} + id`);
  }
  database.close();
}

/** Needs `gitea` and `git` on the PATH. */
export async function startGitea(): Promise<RealSite> {
  const folder = await mkdtemp(join(tmpdir(), 'diorama-gitea-'));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/`;
  const config = join(folder, 'app.ini');
  await writeFile(config, settingsFor(folder, port));
  const env = { GITEA_WORK_DIR: folder, HOME: folder };
  const stopServer = await startServer(url, ['gitea', 'web', '--config', config], env);

  const account = ['--username', ADMIN, '--password', PASSWORD, '--email', `${ADMIN}@example.com`];
  await promisify(execFile)(
    'gitea',
    ['admin', 'user', 'create', '--config', config, '--admin', '--must-change-password=false', ...account],
    { env: { ...process.env, ...env } },
  );
  await seedGitea(url, join(folder, 'repositories'));
  // Gitea draws a missing avatar, and stores its name, the first time that anyone sees the user.
  await (await fetch(url + ADMIN)).text();
  const authFile = join(folder, 'auth.json');
  await signIn(`${url}user/login`, { user_name: SIGNED_IN_USER, password: PASSWORD }, authFile);
  spreadInTime(folder);

  return {
    url,
    authFile,
    dataFingerprint: async () => fingerprint(folder),
    snapshot: async () => {
      // SQLite's backup may be made, and put back, while Gitea has the database open.
      const backUp = (from: string, to: string): string =>
        `python3 -c "import sqlite3; sqlite3.connect('${from}').backup(sqlite3.connect('${to}', timeout=30))"`;
      await promisify(exec)(`${backUp('gitea.db', 'kept.db')} && cp -a repositories kept`, { cwd: folder });
      return `cd '${folder}' && ${backUp('kept.db', 'gitea.db')} && rm -rf repositories && cp -a kept repositories`;
    },
    replaceText: async (old, now) => {
      const database = new Database(join(folder, 'gitea.db'), { timeout: 30_000 });
      for (const [table, column] of [
        ['repository', 'description'],
        ['issue', 'name'],
        ['user', 'location'],
      ]) {
        database.prepare(`update "${table}" set ${column} = replace(${column}, ?, ?)`).run(old, now);
      }
      database.close();
    },
    stop: async () => {
      await stopServer();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
