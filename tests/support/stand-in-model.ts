import { serve, type Served } from './serve.js';

/** The reply to the text of all of a request's messages. */
export type StandIn = (prompt: string) => string;

/** A chat endpoint for scripts, which cannot load the scripted endpoint since that needs a running test. */
export function serveStandIn(standIn: StandIn): Promise<Served> {
  return serve({
    '/chat/completions': (_, body) => {
      const { messages } = JSON.parse(body) as { messages: { content: string | { text?: string }[] }[] };
      const texts = messages.flatMap(({ content }) =>
        Array.isArray(content) ? content.map(({ text }) => text) : content,
      );
      const choice = { finish_reason: 'stop', message: { content: standIn(texts.join('\n')) } };
      return { type: 'application/json', body: JSON.stringify({ choices: [choice] }) };
    },
  });
}
