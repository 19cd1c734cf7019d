// Takes a fresh clone to a working state. It runs before any package is installed, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export const root = path.join(import.meta.dirname, '..');

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/** Its output goes to standard error, which leaves standard output to `--json`. */
function succeeds(command, args) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command, args, { cwd: root, env, stdio: ['inherit', 2, 2] }).status === 0;
}

/** npm tells its scripts where it is, which spares Windows a shell. */
function npm(...args) {
  const cli = process.env.npm_execpath;
  return cli?.endsWith('npm-cli.js') ? succeeds(process.execPath, [cli, ...args]) : succeeds('npm', args);
}

/** Runs `make` unless the stamp file shows that it last ran on these very inputs. */
function refresh(stamp, inputs, make) {
  const hash = createHash('sha256');
  for (const input of inputs) hash.update(input).update(readFileSync(path.join(root, input)));
  const digest = hash.digest('hex');
  const file = path.join(root, stamp);
  if (existsSync(file) && readFileSync(file, 'utf8') === digest) return;
  make();
  writeFileSync(file, digest);
}

function installPackages() {
  refresh('node_modules/.diorama-stamp', ['package-lock.json'], () => {
    console.error('Installing the npm packages in package-lock.json…');
    if (!npm('install', '--include=dev', '--ignore-scripts', '--no-save', '--no-audit', '--no-fund')) {
      fail('The packages could not be installed. See what npm says above, then try again.');
    }
  });
}

function compile() {
  const sources = readdirSync(path.join(root, 'src'), { recursive: true })
    .filter((file) => /\.(tsx?|css)$/.test(file) && !file.endsWith('.test.ts'))
    .map((file) => path.join('src', file));
  const settings = ['package-lock.json', 'tsconfig.json', 'tsconfig.build.json', 'scripts/bundle-pages.mjs'];
  refresh('dist/.stamp', [...settings, ...sources.sort()], () => {
    console.error('Building Diorama…');
    rmSync(path.join(root, 'dist'), { recursive: true, force: true });
    if (!npm('run', '--silent', 'build')) fail('The build failed. See the errors above.');
  });
}

function installWithApt() {
  const asRoot = process.getuid?.() === 0;
  const canApt = existsSync('/usr/bin/apt-get') && (asRoot || spawnSync('sudo', ['-n', 'true']).status === 0);
  if (!canApt) return false;
  const apt = (...args) => (asRoot ? succeeds('apt-get', args) : succeeds('sudo', ['-n', 'apt-get', ...args]));
  console.error("No browser was found. Installing Debian's chromium-headless-shell with apt…");
  apt('update', '-qq');
  return apt('install', '-y', '-qq', '--no-install-recommends', 'chromium-headless-shell');
}

async function installBrowser() {
  const { findChromium } = await import('../dist/render/find-chromium.js');
  try {
    if (findChromium() || (installWithApt() && findChromium())) return;
  } catch (error) {
    fail(`${error.message}\n${error.remedy}`);
  }
  console.error("Installing Playwright's build of chromium-headless-shell into its cache in your home folder…");
  succeeds(process.execPath, ['node_modules/playwright-core/cli.js', 'install', 'chromium-headless-shell']);
  if (!findChromium()) {
    fail('No browser could be installed. Install Chromium or Chrome, or set DIORAMA_CHROMIUM to the path of one.');
  }
}

/** Each step is skipped when its result is already there. */
export async function setUp() {
  installPackages();
  compile();
  await installBrowser();
}

if (process.argv[1] === import.meta.filename) await setUp();
