import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface ScriptedRequest {
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: Record<string, unknown>;
  /** The text of all the messages. */
  readonly prompt: string;
}

export interface ScriptedResponse {
  readonly status?: number;
  readonly headers?: Record<string, string>;
  /** Sent as it is if a string, else as JSON. */
  readonly body: unknown;
  /** The connection drops halfway through the body. */
  readonly breaksOff?: boolean;
}

/** `index` counts requests from 0. Null drops the connection. */
export type Script = (
  request: ScriptedRequest,
  index: number,
) => ScriptedResponse | null | Promise<ScriptedResponse | null>;

export interface ScriptedEndpoint {
  readonly baseUrl: string;
  readonly requests: readonly ScriptedRequest[];
  stop(): Promise<void>;
}

/** A chat completion whose content is this text, or this value as JSON. */
export function says(
  content: unknown,
  { finish = 'stop', usage, message }: { finish?: string; usage?: object; message?: object } = {},
): ScriptedResponse {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  return { body: { choices: [{ finish_reason: finish, message: { content: text, ...message } }], usage } };
}

export function fails(status: number, message: string, headers?: Record<string, string>): ScriptedResponse {
  return { status, headers, body: { error: { message } } };
}

/** An OpenAI-compatible server on loopback that answers as the script says. */
export async function startScriptedEndpoint(script: Script): Promise<ScriptedEndpoint> {
  const requests: ScriptedRequest[] = [];
  const server = createServer(async (incoming, outgoing) => {
    // A client that is killed may leave half a request.
    const body = (await json(incoming).catch(() => undefined)) as Record<string, unknown> | undefined;
    if (!body) return;
    const request = { path: incoming.url!, headers: incoming.headers, body, prompt: promptOf(body) };
    const response = await script(request, requests.push(request) - 1);
    if (!response) return incoming.socket.destroy();
    outgoing.writeHead(response.status ?? 200, { 'content-type': 'application/json', ...response.headers });
    const text = typeof response.body === 'string' ? response.body : JSON.stringify(response.body);
    if (response.breaksOff) outgoing.write(text.slice(0, text.length / 2), () => incoming.socket.destroy());
    else outgoing.end(text);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    stop: async () => {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function promptOf(body: Record<string, unknown>): string {
  const messages = (body.messages ?? []) as { content: string | { text?: string }[] }[];
  return messages
    .flatMap(({ content }) => (typeof content === 'string' ? content : content.map(({ text }) => text ?? '')))
    .join('\n');
}
