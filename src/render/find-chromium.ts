import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import which from 'which';
import { DioramaError } from '../base/errors.js';
import { playwrightChromium } from './playwright.js';

/** The headless shell comes first because it takes screenshots fastest. */
const COMMANDS = [
  'chromium-headless-shell',
  'chrome-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];

function usualPlaces(): string[] {
  const macApps = ['Chromium', 'Google Chrome', 'Microsoft Edge'].flatMap((app) =>
    ['/', homedir()].map((top) => path.join(top, 'Applications', `${app}.app`, 'Contents', 'MacOS', app)),
  );
  const windowsApps = [
    'Chromium/Application/chrome',
    'Google/Chrome/Application/chrome',
    'Microsoft/Edge/Application/msedge',
  ].flatMap((app) =>
    ['LOCALAPPDATA', 'PROGRAMFILES', 'PROGRAMFILES(X86)'].flatMap((variable) => {
      const top = process.env[variable];
      return top ? [path.join(top, `${app}.exe`)] : [];
    }),
  );
  return [...macApps, ...windowsApps];
}

/** Playwright names only its full browser, and keeps the headless shell of the same revision beside it. */
function playwrightPlaces(): string[] {
  const full = playwrightChromium().executablePath();
  const shell = full.replace(/^(.*[\\/])chromium-(\d+)[\\/].*$/, '$1chromium_headless_shell-$2');
  const builds = shell !== full && existsSync(shell) ? readdirSync(shell) : [];
  const programs = builds.flatMap((build) =>
    ['chrome-headless-shell', 'headless_shell'].map((name) => path.join(shell, build, name)),
  );
  return [...programs, full];
}

function isHeadlessShell(program: string): boolean {
  return /headless[-_]shell/.test(path.basename(program));
}

/** The browser to run, if there is one. A wrong `DIORAMA_CHROMIUM` is an error, never a reason to use another. */
export function findChromium(withWindow = false): string | undefined {
  const resolve = (command: string): string | undefined => which.sync(command, { nothrow: true }) ?? undefined;
  const named = process.env.DIORAMA_CHROMIUM;
  if (!named || (withWindow && isHeadlessShell(named))) {
    const firstOf = (places: string[]): string | undefined =>
      places
        .filter((place) => !withWindow || !isHeadlessShell(place))
        .map(resolve)
        .find(Boolean);
    return firstOf([...COMMANDS, ...usualPlaces()]) ?? firstOf(playwrightPlaces());
  }
  const program = resolve(named);
  if (program) return program;
  throw new DioramaError(`DIORAMA_CHROMIUM names a browser that is not there or cannot be run: ${named}`, {
    remedy: 'Set it to the path of a Chromium or Chrome program, or unset it.',
  });
}
