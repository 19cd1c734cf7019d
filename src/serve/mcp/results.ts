import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { adviceFor, type Advice } from '../../api/arena-advice.js';
import { rewardOf, verdictOf, type Play } from '../../api/arena-play.js';
import type { Arena } from '../../api/arena.js';
import { observe } from '../../screen/observe.js';
import { screenOf } from '../../sim/episode.js';
import { describeElement, printSnapshot, unquoted } from './snapshot.js';

/** Lines by their heading. One with no lines is left out. */
export type Sections = Readonly<Record<string, readonly string[]>>;

const NOT_YOURS = 'That is a gap in the simulation, and no mistake of yours.';
const RESET = 'Call browser_reset to begin again.';

export function markdown(sections: Sections): CallToolResult {
  const filled = Object.entries(sections).filter(([, lines]) => lines.length > 0);
  const text = filled.map(([heading, lines]) => [`### ${heading}`, ...lines].join('\n')).join('\n\n');
  return { content: [{ type: 'text', text }], ...(sections.Error?.length ? { isError: true } : {}) };
}

/** On the web it covers the whole page, as Playwright's does, and not only the window. */
export async function pageSections(arena: Arena, play: Play): Promise<Sections> {
  const [screen, { instruction }] = [screenOf(play.episode), play.dialogue];
  const { observation } = await arena.view(play);
  const whole =
    screen.platform === 'web' ? observe(screen, await arena.simulator.renderer.survey(screen)) : observation;
  const { titles, current } = observation.tabs;
  const tabs = titles.map((title, i) => `- ${i}:${i === current ? ' (current)' : ''} ${unquoted(title)}`);
  return {
    Goal: instruction === null ? [] : [`- ${unquoted(instruction)}`],
    'Open tabs': tabs.length > 1 ? tabs : [],
    Page: [`- Page URL: ${unquoted(screen.url)}`, `- Page Title: ${unquoted(screen.title)}`],
    Snapshot: ['```yaml', printSnapshot(screen, whole), '```'],
  };
}

function scoreLines(play: Play): string[] {
  const verdict = verdictOf(play);
  if (!verdict) return play.task ? ['- Reward: none'] : [];
  return [
    `- Reward: ${rewardOf(play) ?? 'none'}`,
    `- Progress: ${verdict.progress.toFixed(2)}`,
    `- False completion: ${verdict.falseCompletion ? 'yes' : 'no'}`,
    `- Side effects: ${verdict.sideEffects ?? 'unknown'}`,
  ];
}

/** How the last step went, if there is anything to say. */
export function outcomeSections({ last }: Play): Sections {
  const error = unquoted(last?.error ?? '');
  if (last?.mistake || last?.ignorance === 'failure') return { Error: [error] };
  return { Result: last?.ignorance ? [`${error} ${NOT_YOURS}`] : [] };
}

export function endingSections(play: Play): Sections {
  const why = { stop: 'It is over.', limit: 'It has reached its limit of steps.', ignorance: 'It cannot go on.' };
  const stays = play.last?.ignorance ? ['It goes on from the screen as it was.'] : [];
  return { Episode: play.ending ? [`${why[play.ending]} ${RESET}`, ...scoreLines(play)] : stays };
}

function knowledgeIn({ support, outcome = 'go', leadsTo, exact }: Advice): string {
  if (support !== 'supported') return support === 'inert' ? 'does nothing' : 'unknown to the simulation';
  const deed = { go: 'opens another screen', edit: 'changes this screen', return: 'goes back' }[outcome];
  const kinds = outcome === 'go' && leadsTo.length > 0 ? ` (${leadsTo.join(' or ')})` : '';
  return `${deed}${kinds}${exact ? '' : ', of which only the kind is known'}`;
}

export async function adviceSections(arena: Arena, play: Play): Promise<Sections> {
  const advice = await adviceFor(arena, play);
  const lines = advice.map(
    (each) => `- browser_${each.action.type} ${describeElement(each.element)}: ${knowledgeIn(each)}`,
  );
  return {
    Result: [`${advice.length} actions are in the window. Scroll with browser_mouse_wheel for others.`, ...lines],
  };
}
