import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import { digestsUnder, MARKER } from './output-folder-marker.js';
import { removeFolder, workInFolder, writeFolder } from './output-folder.js';

function put(dir: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    writeFileSync(path.join(dir, name), text);
  }
}

const write = (dir: string, files: Record<string, string>): Promise<void> =>
  writeFolder(dir, 'dataset', (staging) => put(staging, files));

function contents(dir: string): Record<string, string> {
  const names = Object.keys(digestsUnder(dir)).filter((name) => name !== MARKER);
  return Object.fromEntries(names.map((name) => [name, readFileSync(path.join(dir, name), 'utf8')]));
}

describe('writeFolder', () => {
  it("replaces its own files and leaves the user's", async () => {
    const dir = scratchFolder();
    await write(dir, { 'a.txt': 'old', 'images/1.png': '1', 'gone/2.png': '2' });
    put(dir, { 'notes.txt': 'mine', 'images/mine.png': 'mine' });
    await write(dir, { 'a.txt': 'new' });
    expect(contents(dir)).toEqual({ 'a.txt': 'new', 'notes.txt': 'mine', 'images/mine.png': 'mine' });
    expect(readdirSync(dir).sort()).toEqual([MARKER, 'a.txt', 'images', 'notes.txt']);
  });

  it.each<Record<string, string>>([
    { 'thesis.txt': 'mine' },
    { 'deep/thesis.txt': 'mine' },
    { [MARKER]: '{"kind":"dataset","files":{"../x":null}}' },
  ])('refuses a folder that it did not make, before any work: %j', async (files) => {
    const dir = scratchFolder();
    put(dir, files);
    await expect(writeFolder(dir, 'dataset', () => expect.unreachable())).rejects.toThrow('did not make it');
  });

  it('refuses a file, a path under a file, and a folder of another kind', async () => {
    const dir = scratchFolder();
    await write(dir, { a: '1' });
    await expect(write(path.join(dir, 'a'), {})).rejects.toThrow('is a file');
    await expect(write(path.join(dir, 'a', 'b'), {})).rejects.toThrow('Cannot write');
    await expect(writeFolder(dir, 'world', () => 0)).rejects.toThrow('is a dataset folder');
  });

  it("overwrites neither an edited file nor the user's file of the same name", async () => {
    const dir = scratchFolder();
    await write(dir, { 'README.md': 'ours' });
    put(dir, { 'b.txt': 'mine' });
    await expect(write(dir, { 'README.md': 'new', 'b.txt': 'new' })).rejects.toThrow('b.txt would be overwritten');
    put(dir, { 'README.md': 'mine' });
    await expect(write(dir, { 'README.md': 'new' })).rejects.toThrow('README.md has changed');
    expect(contents(dir)).toEqual({ 'README.md': 'mine', 'b.txt': 'mine' });
  });

  it('leaves everything as it was after a failure', async () => {
    const dir = scratchFolder();
    const failing = (out: string): Promise<void> =>
      writeFolder(out, 'dataset', (staging) => {
        put(staging, { a: 'half' });
        throw new Error('disk full');
      });
    await expect(failing(path.join(dir, 'new', 'deep'))).rejects.toThrow('disk full');
    expect(readdirSync(dir)).toEqual([]);
    await write(dir, { a: 'whole' });
    await expect(failing(dir)).rejects.toThrow('disk full');
    expect(contents(dir)).toEqual({ a: 'whole' });
  });

  it('clears up after a killed process, but not while one is writing', async () => {
    const dir = scratchFolder();
    put(dir, { [`${MARKER}-staging/a`]: 'half', [`${MARKER}-lock`]: '' });
    await writeFolder(dir, 'dataset', () =>
      expect(write(dir, {})).rejects.toThrow(`Process ${process.pid} is already writing`),
    );
    expect(readdirSync(dir)).toEqual([MARKER]);
  });
});

it("removes a folder unless the user's files are in it", async () => {
  const [ours, shared] = [scratchFolder(), scratchFolder()];
  for (const dir of [ours, shared]) await write(dir, { 'images/1.png': '1' });
  put(shared, { 'notes.txt': 'mine' });
  for (const dir of [ours, shared]) removeFolder(dir, 'dataset');
  expect(existsSync(ours)).toBe(false);
  expect(readdirSync(shared)).toEqual(['notes.txt']);
});

it('keeps what was written in place after a failure, and leaves no folder if nothing was', async () => {
  const dir = path.join(scratchFolder(), 'run');
  const failing = (files: Record<string, string>): Promise<void> =>
    workInFolder(dir, 'run', async () => {
      put(dir, files);
      await expect(workInFolder(dir, 'run', () => 0)).rejects.toThrow('already writing');
      throw new Error('disk full');
    });
  await expect(failing({})).rejects.toThrow('disk full');
  expect(existsSync(dir)).toBe(false);
  await expect(failing({ log: 'half' })).rejects.toThrow('disk full');
  expect(await workInFolder(dir, 'run', () => readFileSync(path.join(dir, 'log'), 'utf8'))).toBe('half');
});
