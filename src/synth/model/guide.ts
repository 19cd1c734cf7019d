import { z } from 'zod';
import { getOrAdd } from '../../base/collections.js';
import { targetOf, type Action, type Target } from '../../action/action.js';
import { aimed } from '../../sim/aim.js';
import { actRole } from './prompts.js';
import { actionsIn, rollOut, slipsInWords, type Actor, type Turn, type Walk } from './rollout.js';
import { quoted } from './screen-lines.js';
import { appLine, ask, type Setting } from './setting.js';
import { shown } from './sight.js';
import type { Openings, Scene, Stay } from './venue.js';
import { VERBS, verbsFor } from './verbs.js';

const GIVE_UP = 'give_up';
/** A rollout of m controls may take this many actions more than m. */
const SPARE_ACTIONS = 6;
const NO_GOAL = 'Nobody has set one. Do something that a user of this app would, and stop once it is done.';

export interface Plan {
  /** Absent in the ablation with no controls. */
  readonly first?: string;
  /** How many controls to chain. */
  readonly length: number;
  /** What a further control should do, if the ones before it did not. */
  readonly wish: string;
  readonly seed: number;
}

/** Making a schema and converting it for the wire takes longer than the rest of a call. */
const schemas = new Map<string, z.ZodType<Reply>>();

function replySchema(verbs: string[], byPoint: boolean): z.ZodType<Reply> {
  const words = z.string().max(300);
  return z.strictObject({
    ...{ done: z.boolean(), next: words, thought: words, action: z.enum([...verbs, GIVE_UP]) },
    ...(byPoint ? { x: z.number(), y: z.number() } : { element: z.number() }),
    ...{ text: words, summary: words },
  });
}

interface Reply extends Record<'next' | 'thought' | 'action' | 'text' | 'summary', string> {
  readonly done: boolean;
  readonly element?: number;
  readonly x?: number;
  readonly y?: number;
}

/** A point becomes the element under it, which every dialect can name. */
function targetIn({ element, x = 0, y = 0 }: Reply, { screen, observation }: Scene): Target | undefined {
  const { elements, viewport } = observation;
  if (element !== undefined) {
    const id = elements.find(({ ref }) => ref === element)?.id;
    return id === undefined ? undefined : { element: id };
  }
  const point = { x: (x * viewport.width) / 1000, y: (y * viewport.height) / 1000 };
  const click = aimed(screen, { elements, scrollers: [] }, { type: 'click', target: { point } });
  return click && targetOf(click);
}

/** The teacher of a guided rollout. One call says whether a control is done, what the next is, and what to do. */
export class Guide {
  /** The controls so far, of which the last is the present one. */
  #goals: readonly string[];
  readonly #maxActions: number;
  /** The goals as the last reply would have them. They hold only if its action does. */
  #offered: { goals: readonly string[]; at: number } | undefined;
  /** The last turn at which the teacher said that its goals were reached. */
  #reached: (Turn & { goals: readonly string[] }) | undefined;
  #wasRefused = false;

  constructor(
    private readonly setting: Setting,
    private readonly stay: Stay,
    private readonly plan: Plan,
  ) {
    this.#goals = plan.first === undefined ? [] : [plan.first];
    this.#maxActions = plan.length + SPARE_ACTIONS;
  }

  /** A further goal that the teacher gives up is dropped with its steps, and the walk ends where the last was reached. */
  async walk(): Promise<Walk & { readonly goals: readonly string[] }> {
    const walk = await rollOut(this.stay, this.#act, this.#maxActions);
    if (walk.failure?.reason !== 'gave up' || !this.#reached) return { ...walk, goals: this.#goals };
    const { scene, steps, goals } = this.#reached;
    const action = { type: 'stop', answer: '', feasible: true } as const;
    return { goals, steps: [...steps, { ...scene, action, thought: '', summary: '', rung: 'rule' }] };
  }

  readonly #act: Actor = async (turn) => {
    const { venue, teacher, sight } = this.setting;
    const { scene, steps, slips } = turn;
    if (this.#offered && steps.length > this.#offered.at) this.#goals = this.#offered.goals;
    this.#offered = undefined;
    this.#wasRefused ||= slips.some(({ reason }) => reason === 'refused step' || reason === 'partial step');
    const openings = await this.stay.openings();
    const verbs = this.#verbs(turn, openings);
    const reply = await ask(teacher, {
      stage: 'act',
      role: actRole(venue.app.platform, sight),
      parts: [
        appLine(this.setting, scene),
        ...this.#progress(turn),
        ...(await shown(venue, sight, scene, openings)),
        ...slipsInWords(turn),
        `Possible now: ${verbs.join(', ')}. ${this.#outlook(turn)}`,
      ],
      schema: getOrAdd(schemas, `${sight} ${verbs.join()}`, () => replySchema(verbs, sight === 'pixels')),
      temperature: 0.5,
      seed: `${this.plan.seed} ${slips.length}`,
      maxTokens: 500,
    });
    if ('reason' in reply) return reply;
    if (reply.done && steps.length > 0) this.#reached = { ...turn, steps: [...steps], goals: this.#goals };
    if (reply.action === GIVE_UP) return { reason: 'gave up', detail: reply.thought, final: true };
    const action = VERBS[reply.action]?.act(targetIn(reply, scene), reply.text.trim(), scene);
    if (!action) return { reason: 'target not visible', detail: `${reply.action}: there is no such element.` };
    if (action.type === 'stop' && action.feasible && !reply.done) {
      return { reason: 'goal not reached', detail: 'stop: you said that the goal has not been reached.' };
    }
    this.#offer(reply, action, steps.length);
    return { thought: reply.thought, action, summary: reply.summary };
  };

  /** Where the simulator has failed the teacher, "impossible" could be a fact about the simulator and not the app. */
  #verbs({ steps }: Turn, openings: Openings): string[] {
    const barred = steps.length === 0 ? ['stop', 'impossible'] : this.#wasRefused ? ['impossible'] : [];
    return verbsFor(this.setting.venue.app.platform, openings).filter((verb) => !barred.includes(verb));
  }

  #offer({ done, next }: Reply, action: Action, at: number): void {
    if (this.#goals.length === 0 || !next.trim() || (done && action.type === 'stop')) return;
    this.#offered = { goals: [...(done ? this.#goals : this.#goals.slice(0, -1)), next], at };
  }

  #progress({ steps }: Turn): string[] {
    return [
      ...this.#goals.slice(0, -1).map((goal) => `Reached: ${quoted(goal)}`),
      `Present goal: ${this.#goals.length > 0 ? quoted(this.#goals.at(-1) ?? '') : NO_GOAL}`,
      `Steps so far: ${steps.map(({ summary }) => quoted(summary)).join(', ') || 'none'}`,
    ];
  }

  #outlook({ steps }: Turn): string {
    const { first, length, wish } = this.plan;
    const actions = actionsIn(steps);
    const left = `You have ${this.#maxActions - actions} actions left.`;
    if (first === undefined || this.#goals.length >= length || actions > 2 * length)
      return `Stop when it is done. ${left}`;
    return `When it is done, write a further goal if a natural one follows, such as one that ${wish}; else stop. ${left}`;
  }
}
