import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { execute, ROOT } from '../support/cli.js';
import { readLines } from '../support/datasets.js';
import { scratchFolder } from '../support/scratch-folder.js';

/** What npm tells the running script about this checkout must not reach the installs. */
const env = {
  npm_config_local_prefix: undefined,
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_prefer_offline: 'true',
};

async function succeed(cwd: string, program: string, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await execute(program, args, { cwd, env });
  expect(code, `${program} ${args.join(' ')}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

/** A repository of the working tree as it is now, with nothing installed or built. */
async function freshClone(): Promise<string> {
  const dir = scratchFolder();
  const files = await succeed(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0')) {
    if (file && existsSync(path.join(ROOT, file))) cpSync(path.join(ROOT, file), path.join(dir, file));
  }
  await succeed(dir, 'git', 'init', '-q');
  await succeed(dir, 'git', 'add', '.');
  await succeed(dir, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Copy');
  return dir;
}

const SMALL = ['--max-screens', '10', '--episodes', '2'];

it('sets a fresh clone up with npm start', async () => {
  const typedIn = path.join(await freshClone(), 'docs', 'here');
  mkdirSync(typedIn);
  const summary = await succeed(typedIn, 'npm', 'start', '--silent', '--', '--json', ...SMALL);
  expect(JSON.parse(summary)).toMatchObject({ run: { kept: 2 } });
  expect(readLines(typedIn, 'diorama-out/dataset/episodes.jsonl')).toHaveLength(2);
});

it('works when installed from a git URL, for which npm packs it', async () => {
  const project = scratchFolder();
  writeFileSync(path.join(project, 'package.json'), '{"private": true, "type": "module"}');
  await succeed(project, 'npm', 'install', `git+file://${await freshClone()}`);
  await succeed(project, path.join(project, 'node_modules/.bin/diorama'), 'run', '--out', 'out', ...SMALL);
  expect(readLines(project, 'out/dataset/episodes.jsonl')).toHaveLength(2);
  const program = `import { exportRuns, studio } from 'diorama';
    await exportRuns('out', { out: 'again' });
    const running = await studio('out', { port: 0 });
    console.log(await (await fetch(running.url)).text());
    await running.close();`;
  expect(await succeed(project, process.execPath, '--input-type=module', '--eval', program)).toContain('<script');
  expect(readLines(project, 'again/episodes.jsonl')).toEqual(readLines(project, 'out/dataset/episodes.jsonl'));
  const shipped = ['dist/page/studio.js', 'python/requirements-train.txt', 'python/diorama/training/train.py'];
  expect(shipped.filter((file) => !existsSync(path.join(project, 'node_modules/diorama', file)))).toEqual([]);
});
