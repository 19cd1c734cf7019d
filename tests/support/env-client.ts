import { once } from 'node:events';
import { WebSocket, type ClientOptions } from 'ws';
import type { z } from 'zod';
import type { observationSchema } from '../../src/serve/protocol.js';

export interface Told {
  readonly observation: z.output<typeof observationSchema>;
  readonly reward: number | null;
  readonly done: boolean;
}

export interface Reply<Data> {
  readonly type: string;
  readonly data: Data;
  readonly id?: string | number;
}

/** A client of `diorama serve`. Like OpenEnv's own, it throws an error reply's message and code. */
export class EnvClient {
  readonly #inOrder: ((reply: Reply<never>) => void)[] = [];
  readonly #byId = new Map<unknown, (reply: Reply<never>) => void>();

  private constructor(readonly socket: WebSocket) {
    socket.on('message', (bytes) => {
      const reply = JSON.parse(String(bytes)) as Reply<never>;
      (this.#byId.get(reply.id) ?? this.#inOrder.shift())?.(reply);
      this.#byId.delete(reply.id);
    });
  }

  static async connect(url: string, options?: ClientOptions): Promise<EnvClient> {
    const client = new EnvClient(new WebSocket(`${url}/ws`, options));
    await once(client.socket, 'open');
    return client;
  }

  /** A string is sent as it is. */
  send<Data = Record<string, unknown>>(frame: Record<string, unknown> | string): Promise<Reply<Data>> {
    this.socket.send(typeof frame === 'string' ? frame : JSON.stringify(frame));
    const id = typeof frame === 'string' ? undefined : frame.id;
    return new Promise((resolve) => (id === undefined ? this.#inOrder.push(resolve) : this.#byId.set(id, resolve)));
  }

  async ask<Data = Record<string, unknown>>(type: string, data?: object, episode?: string): Promise<Data> {
    const reply = await this.send<Data & { message: string; code: string }>({ type, data, episode });
    if (reply.type === 'error') throw new Error(`${reply.data.code}: ${reply.data.message}`);
    return reply.data;
  }

  reset(data: object = {}, episode?: string): Promise<Told> {
    return this.ask('reset', data, episode);
  }

  step(action: string, episode?: string): Promise<Told> {
    return this.ask('step', { action }, episode);
  }

  async close(): Promise<void> {
    this.socket.close();
    if (this.socket.readyState !== WebSocket.CLOSED) await once(this.socket, 'close');
  }
}

/** The id of the first element with that name, in WebArena's text. */
export function idIn({ observation }: Told, name: string): string {
  const line = observation
    .text!.split('\n')
    .find((each) => /\[\d+\] (?!Root)/.test(each) && each.includes(` '${name}'`));
  if (!line) throw new Error(`Nothing is named ${name} in:\n${observation.text}`);
  return /\[(\d+)\]/.exec(line)![1]!;
}

export function clickOn(told: Told, name: string): string {
  return `click [${idIn(told, name)}]`;
}
