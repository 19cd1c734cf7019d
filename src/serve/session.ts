import { setImmediate } from 'node:timers/promises';
import type { z } from 'zod';
import { choicesFor, solutionOf } from '../api/arena-advice.js';
import { counted, failureOf } from '../api/arena-play.js';
import { groupRewards } from '../api/arena-rewards.js';
import { DioramaError, required } from '../base/errors.js';
import * as answers from './answers.js';
import type { Seat } from './answers.js';
import { Seats, type Guest, type Hall } from './hall.js';
import * as protocol from './protocol.js';
import { checked, Rejection, type Answer, type Frame } from './protocol.js';

/** The episode of a frame that names none. */
const OWN = 'main';

type Handler = (data: unknown, name: string) => Answer | Promise<Answer>;

function taking<T>(schema: z.ZodType<T>, handle: (data: T, name: string) => Answer | Promise<Answer>): Handler {
  return (data, name) => handle(checked(schema, data), name);
}

/** What the arena refuses before doing anything is a fault of the request. */
function validly<T>(choose: () => T): T {
  try {
    return choose();
  } catch (error) {
    throw error instanceof DioramaError ? new Rejection('VALIDATION_ERROR', `${error.message} ${error.remedy}`) : error;
  }
}

/** The episodes of one socket, and its requests. */
export class Session implements Guest {
  readonly seats = new Seats();
  readonly #hall: Hall;
  /** The last request of each episode that has one under way. */
  readonly #lanes = new Map<string, Promise<unknown>>();
  #forks = 0;

  readonly #handlers: Readonly<Record<string, Handler>> = {
    reset: taking(protocol.resetSchema, (data, name) => this.#reset(data, name)),
    restore: taking(protocol.restoreSchema, ({ snapshot }, name) => this.#open(name, this.#hall.snapshot(snapshot))),
    step: taking(protocol.stepSchema, ({ action }, name) => this.#step(name, action)),
    preview: taking(protocol.stepSchema, async ({ action }, name) => (await this.#tried(name, action)).answer),
    state: taking(protocol.emptySchema, (_, name) => answers.stateAnswer(this.seats.get(name), name)),
    fork: taking(protocol.forkSchema, ({ count = 1 }, name) => this.#fork(name, count)),
    snapshot: taking(protocol.emptySchema, (_, name) => ({
      type: 'snapshot',
      data: { snapshot: this.#hall.keep({ ...this.#seat(name), label: undefined }) },
    })),
    release: taking(protocol.releaseSchema, ({ snapshot }, name) => {
      if (snapshot === undefined) this.seats.delete(name);
      else this.#hall.snapshots.delete(snapshot);
      return { type: 'released', data: {} };
    }),
    oracle: taking(protocol.emptySchema, (_, name) =>
      answers.oracleAnswer(this.#hall.arena, this.#seat(name).play, this),
    ),
    choices: taking(protocol.emptySchema, async (_, name) => ({
      type: 'choices',
      data: { replies: await choicesFor(this.#hall.arena, this.#seat(name).play, this) },
    })),
    compare: taking(protocol.compareSchema, ({ episode, snapshot }, name) => {
      if ((episode === undefined) === (snapshot === undefined)) {
        throw new Rejection('VALIDATION_ERROR', 'Name one thing to compare with: an episode or a snapshot.');
      }
      const other = snapshot === undefined ? this.#seat(episode ?? OWN) : this.#hall.snapshot(snapshot);
      return answers.comparisonAnswer(this.#seat(name).play, other.play);
    }),
    score: taking(protocol.scoreSchema, async (group, name) => {
      let error: string | null = null;
      const onFailure = (message: string): void => {
        error = message;
        this.#hall.options.onFailure?.(message);
      };
      const rewards = await groupRewards(this.#hall.arena, this.#seat(name).play, group, { client: this, onFailure });
      return { type: 'scores', data: { rewards, error } };
    }),
    tasks: taking(protocol.emptySchema, () => answers.tasksAnswer(this.#hall.arena)),
    solution: taking(protocol.solutionSchema, async (data) => {
      const { arena } = this.#hall;
      const [task, dialect] = validly(() => [arena.tasks.choose(data), arena.dialect(data.dialect)] as const);
      return { type: 'solution', data: { replies: await solutionOf(arena, required(task, 'task'), dialect) } };
    }),
  };

  constructor(hall: Hall) {
    this.#hall = hall;
  }

  isBusy(name: string): boolean {
    return this.#lanes.has(name);
  }

  /** Never rejects: whatever goes wrong is the answer. */
  async answer(request: unknown, inBatch = false): Promise<Answer> {
    const answer = await this.#perform(request, inBatch).catch(answers.errorAnswer);
    const id = protocol.idOf(request);
    return id === undefined ? answer : { ...answer, id };
  }

  async #perform(request: unknown, inBatch: boolean): Promise<Answer> {
    const frame = checked(protocol.frameSchema, request);
    const { type, data = {}, episode: name = OWN } = frame;
    if (type === 'batch' && !inBatch) return this.#batch(checked(protocol.batchSchema, data).requests);
    const handler = Object.hasOwn(this.#handlers, type) ? this.#handlers[type] : undefined;
    if (handler) return this.#inOrder(episodesIn(frame), () => handler(data, name));
    const known = [...Object.keys(this.#handlers), ...(inBatch ? [] : ['batch', 'close'])].join(', ');
    throw new Rejection('UNKNOWN_TYPE', `Unknown type ${JSON.stringify(type.slice(0, 40))}. The types are: ${known}.`);
  }

  /** Runs a job after the earlier requests of those episodes, and of no others. */
  async #inOrder(names: readonly string[], job: () => Answer | Promise<Answer>): Promise<Answer> {
    const turn = Promise.allSettled(names.map((name) => this.#lanes.get(name))).then(() => {
      this.#assertOpen();
      return job();
    });
    for (const name of names) this.#lanes.set(name, turn);
    try {
      return await turn;
    } finally {
      for (const name of names) if (this.#lanes.get(name) === turn) this.#lanes.delete(name);
    }
  }

  /** What a closed socket still had waiting is neither done nor counted. */
  #assertOpen(): void {
    if (!this.#hall.guests.has(this)) throw new Rejection('SESSION_ERROR', 'The socket is closed.');
  }

  async #batch(requests: readonly unknown[]): Promise<Answer> {
    const replies: Promise<Answer>[] = [];
    for (const request of requests) {
      if (replies.push(this.answer(request, true)) % protocol.LIMITS.turn === 0) await setImmediate();
    }
    return { type: 'batch', data: { replies: await Promise.all(replies) } };
  }

  #seat(name: string): Seat {
    return this.seats.get(name) ?? this.#hall.missing(`episode ${JSON.stringify(name)}`, 'Reset it.');
  }

  #reset(data: z.output<typeof protocol.resetSchema>, name: string): Promise<Answer> {
    const { snapshot, screenshot, text, prompt, episode_id: label, ...opening } = data;
    const kept = snapshot === undefined ? undefined : this.#hall.snapshot(snapshot);
    if (kept && [opening.task, opening.split, opening.goal, opening.dialect].some((given) => given !== undefined)) {
      throw new Rejection('VALIDATION_ERROR', 'A snapshot brings its own task, goal and dialect. Leave those out.');
    }
    const play =
      kept?.play ?? validly(() => this.#hall.arena.start({ ...opening, seed: opening.seed ?? this.#hall.nextSeed() }));
    const was = kept?.wants;
    const wants = { screenshot: screenshot ?? was?.screenshot, text: text ?? was?.text, prompt: prompt ?? was?.prompt };
    return this.#open(name, { play, wants, label });
  }

  /** The seat is taken before the observation is made, or resets that wait for theirs could pass the capacity. */
  async #open(name: string, seat: Seat): Promise<Answer> {
    const before = this.seats.get(name);
    if (!before) this.#hall.assertRoomFor(1);
    this.seats.set(name, seat);
    try {
      const answer = await answers.observationAnswer(this.#hall.arena, seat, this);
      this.seats.set(name, seat);
      return answer;
    } catch (error) {
      if (before) this.seats.set(name, before);
      else this.seats.delete(name);
      throw error;
    }
  }

  async #tried(name: string, action: string): Promise<{ seat: Seat; answer: Answer }> {
    const [{ arena }, before] = [this.#hall, this.#seat(name)];
    const told = async (seat: Seat): Promise<{ seat: Seat; answer: Answer }> => ({
      seat,
      answer: await answers.observationAnswer(arena, seat, this),
    });
    const play = await arena.step(before.play, action, this);
    // A screen that cannot be rendered is no mistake of the agent's either.
    return told({ ...before, play }).catch((error) =>
      told({ ...before, play: counted(before.play, failureOf(error)) }),
    );
  }

  async #step(name: string, action: string): Promise<Answer> {
    const { seat, answer } = await this.#tried(name, action);
    this.#assertOpen();
    this.seats.set(name, seat);
    this.#hall.tally.add(seat.play);
    const { ignorance, error = '' } = seat.play.last ?? {};
    if (ignorance === 'failure') this.#hall.options.onFailure?.(error);
    return answer;
  }

  #fork(name: string, count: number): Answer {
    const seat = { ...this.#seat(name), label: undefined };
    this.#hall.assertRoomFor(count);
    const episodes: string[] = [];
    while (episodes.length < count) {
      const fork = `fork-${++this.#forks}`;
      if (this.seats.get(fork) || this.isBusy(fork)) continue;
      this.seats.set(fork, seat);
      episodes.push(fork);
    }
    return { type: 'forks', data: { episodes } };
  }
}

function episodesIn({ type, data, episode = OWN }: Frame): string[] {
  if (type === 'tasks' || type === 'solution') return [];
  return type === 'compare' && typeof data?.episode === 'string' ? [episode, data.episode] : [episode];
}
