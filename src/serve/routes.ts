import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import { denialOf } from '../base/local-only.js';
import { tasksAnswer } from './answers.js';
import type { Hall } from './hall.js';
import { observationSchema, stateSchema, stepSchema } from './protocol.js';

const ROUTES: Readonly<Record<string, (hall: Hall) => object>> = {
  '/health': () => ({ status: 'healthy' }),
  // OpenEnv's own type for it takes no further fields.
  '/metadata': ({ arena }) => ({
    name: 'diorama',
    description: `A simulation of ${arena.world.app.name}, whose actions are in the ${arena.dialect().name} dialect.`,
    version: arena.world.id,
  }),
  '/schema': () => ({
    action: z.toJSONSchema(stepSchema),
    observation: z.toJSONSchema(observationSchema),
    state: z.toJSONSchema(stateSchema),
  }),
  '/tasks': ({ arena }) => tasksAnswer(arena).data,
  '/stats': (hall) => ({ ...hall.stats(), usage: hall.arena.models.meter.byStage() }),
};

function pathOf({ url = '' }: IncomingMessage): string {
  return url.split('?', 1)[0] ?? '';
}

export function respond(request: IncomingMessage, response: ServerResponse, hall: Hall, token?: string): void {
  const reply = (status: number, body: object): void =>
    void response
      .writeHead(status, { 'content-type': 'application/json', 'x-content-type-options': 'nosniff' })
      .end(JSON.stringify(body));
  const denial = denialOf(request.headers, token);
  if (denial) return reply(denial.status, { detail: denial.reason });
  const route = ['GET', 'HEAD'].includes(request.method ?? '') ? ROUTES[pathOf(request)] : undefined;
  if (route) return reply(200, route(hall));
  reply(404, { detail: `Episodes live on the WebSocket at /ws. HTTP serves GET ${Object.keys(ROUTES).join(', ')}.` });
}
