import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { DioramaError, messageOf } from '../base/errors.js';
import { findChromium } from './find-chromium.js';
import { fontConfig } from './fonts.js';
import { playwrightChromium } from './playwright.js';

const INSTALL_REMEDY =
  'Install Chromium or Chrome (`apt install chromium-headless-shell`, or `npx playwright-core install chromium-headless-shell`), ' +
  'or set DIORAMA_CHROMIUM to the path of one.';

/** Playwright would close its browsers and exit, where a command may want to finish what it has begun. */
const LEAVE_SIGNALS = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };

/**
 * Starts a headless Chromium that has the bundled fonts. It is driven over a pipe, so it ends when this process does,
 * and Playwright's own switches turn off its background networking.
 */
export async function launchBrowser(switches: readonly string[] = []): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new DioramaError('No Chromium browser was found.', { remedy: INSTALL_REMEDY });

  const folder = mkdtempSync(path.join(tmpdir(), 'diorama-fonts-'));
  const fontFile = path.join(folder, 'fonts.conf');
  writeFileSync(fontFile, fontConfig());
  const cleanUp = (): void => {
    process.off('exit', cleanUp);
    rmSync(folder, { recursive: true, force: true });
  };
  process.on('exit', cleanUp);

  try {
    const browser = await playwrightChromium().launch({
      ...LEAVE_SIGNALS,
      executablePath,
      args: ['--font-render-hinting=none', '--disable-lcd-text', ...switches],
      env: { ...process.env, FONTCONFIG_FILE: fontFile },
    });
    return browser.on('disconnected', cleanUp);
  } catch (cause) {
    cleanUp();
    const reason =
      /error while loading shared libraries.*/.exec(messageOf(cause))?.[0] ?? messageOf(cause).split('\n')[0];
    throw new DioramaError(`The browser at ${executablePath} did not start: ${reason}`, {
      remedy: INSTALL_REMEDY,
      cause,
    });
  }
}

/** Starts a Chromium that opens windows, for a person to use. */
export async function launchVisibleBrowser(): Promise<Browser> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new DioramaError('There is no display on which to open a window.', {
      remedy: 'Run this on a desktop, or connect with `ssh -X`.',
    });
  }
  const remedy = 'Install Chromium or Chrome (`apt install chromium`), or set DIORAMA_CHROMIUM to the path of one.';
  const executablePath = findChromium(true);
  if (!executablePath) {
    throw new DioramaError('No browser that can open a window was found. The headless shell cannot.', { remedy });
  }
  return playwrightChromium()
    .launch({ executablePath, headless: false })
    .catch((cause: unknown) => {
      throw new DioramaError(
        `The browser at ${executablePath} did not open a window: ${messageOf(cause).split('\n')[0]}`,
        {
          remedy: `Check that the display can be reached. ${remedy}`,
          cause,
        },
      );
    });
}
