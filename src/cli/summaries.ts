import path from 'node:path';
import { inspect } from 'node:util';
import { DioramaError } from '../base/errors.js';
import type { Usage } from '../model/meter.js';

/** An app's text must not act as terminal control codes. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

export function shortPath(file: string): string {
  const relative = path.relative('.', file);
  return relative.startsWith('..') ? file : relative || '.';
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function countList(heading: string, counts: Readonly<Record<string, number>>): string[] {
  const lines = Object.entries(counts).map(([reason, count]) => `${String(count).padStart(7)}  ${reason}`);
  return lines.length > 0 ? [`${heading}:`, ...lines] : [];
}

export function section(heading: string, dir: string | null, lines: readonly string[]): string {
  const title = dir === null ? heading : `${heading}: ${shortPath(dir)}`;
  return [`\n${title}`, ...lines.map((line) => `  ${printable(line)}`)].join('\n');
}

/** Calls, tokens and cost by stage; nothing if no model was called. */
export function usageLines(usage: Readonly<Record<string, Usage>>): string[] {
  return Object.entries(usage).map(([stage, { calls, cacheHits, inputTokens, outputTokens, cost }]) => {
    const paid = cost === null ? 'cost unknown without --price' : `$${cost.toFixed(4)}`;
    return `Model, ${stage}: ${counted(calls, 'call')} and ${cacheHits} cached, ${inputTokens} tokens in, ${outputTokens} out, ${paid}`;
  });
}

export function describeFailure(error: unknown): string {
  if (error instanceof DioramaError) return `error: ${printable(error.message)}\n${printable(error.remedy)}`;
  // The system's own refusals, such as a full disk or a file that may not be read.
  if (error instanceof Error && 'syscall' in error) {
    return `error: ${error.message}\nCheck the path, its permissions and the free disk space.`;
  }
  return `${inspect(error)}\n\nThis is a fault in Diorama. Please report it with the text above.`;
}
