import { targetIdOf, type Action, type Target } from '../../action/action.js';
import type { Play } from '../../api/arena-play.js';
import type { Arena } from '../../api/arena.js';
import { DioramaError } from '../../base/errors.js';
import { optionsOf } from '../../screen/fields.js';
import { screenId, type Screen } from '../../screen/screen.js';
import { collapseSpace, lineage, textOf, type ElementNode, type NodeId } from '../../screen/tree.js';
import { edited, screenOf } from '../../sim/episode.js';
import { scrolled, scrolledIntoView } from '../../sim/scroll.js';
import { quoted } from './snapshot.js';

export interface Aim {
  readonly target?: string;
  readonly ref?: string;
}

export function targetNamed({ target, ref }: Aim): Extract<Target, { element: NodeId }> {
  const given = target ?? ref;
  const id = /^(?:(?:aria-)?ref=)?e?(\d{1,15})$/.exec(given?.trim() ?? '')?.[1];
  if (id !== undefined) return { element: Number(id) };
  throw new DioramaError(given === undefined ? 'No element is named.' : `${quoted(given)} is not a ref.`, {
    remedy: 'Give as `target` a ref from the snapshot, such as e12. Selectors are not read.',
  });
}

/** Carries out the actions of one tool call on its own copy of a play, up to the first that goes wrong. */
export class Hand {
  play: Play;

  constructor(
    private readonly arena: Arena,
    play: Play,
  ) {
    this.play = { ...play, last: undefined };
  }

  get screen(): Screen {
    return screenOf(this.play.episode);
  }

  get #isStuck(): boolean {
    const { last, ending } = this.play;
    return last !== undefined && (last.error !== undefined || ending !== undefined);
  }

  element({ element: id }: ReturnType<typeof targetNamed>): ElementNode | undefined {
    return lineage(this.screen.root, id)[0];
  }

  async perform(action: Action): Promise<void> {
    if (this.#isStuck) return;
    const id = targetIdOf(action);
    const { episode } = this.play;
    const inView =
      id === undefined || this.screen.platform !== 'web' ? episode : edited(episode, await this.#showing(id));
    const after = await this.arena.act({ ...this.play, episode: inView }, action);
    this.play = after.episode === inView && after.last?.error ? { ...after, episode } : after;
  }

  /** By its label or its value. */
  async choose(list: ReturnType<typeof targetNamed>, wanted: string): Promise<void> {
    if (this.#isStuck) return;
    const select = this.element(list);
    const options = select?.tag === 'select' ? optionsOf(select) : [];
    const labelOf = (option: ElementNode): string => collapseSpace(option.attrs.label ?? textOf(option)).trim();
    const option =
      options.find((each) => labelOf(each) === wanted) ?? options.find(({ attrs }) => attrs.value === wanted);
    if (!option) {
      const known = options.slice(0, 50).map((each) => quoted(labelOf(each)));
      throw new DioramaError(`e${list.element} has no option ${quoted(wanted)}.`, {
        remedy: known.length > 0 ? `It has ${known.join(', ')}.` : 'It is no <select>: click it, and then its item.',
      });
    }
    if (this.screen.view.openSelect !== list.element) await this.perform({ type: 'click', target: list });
    await this.perform({ type: 'click', target: { element: option.id } });
  }

  /** As Playwright does, scrolls an element into view before acting on it. */
  async #showing(id: NodeId): Promise<Screen> {
    const { renderer } = this.arena.simulator;
    let { screen } = this;
    if (!lineage(screen.root, id).some((above) => above.id === screen.view.openSelect)) {
      return scrolledIntoView(screen, await renderer.survey(screen), id);
    }
    for (const side of ['down', 'up'] as const) {
      for (let before = ''; screenId(screen) !== before;) {
        const layout = await renderer.layout(screen);
        if (layout.elements.some((element) => element.id === id && element.point)) return screen;
        [before, screen] = [screenId(screen), scrolled(screen, layout, side, undefined)];
      }
    }
    return this.screen;
  }
}
