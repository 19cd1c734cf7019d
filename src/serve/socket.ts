import { on } from 'node:events';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { WebSocket } from 'ws';
import { errorAnswer } from './answers.js';
import type { Hall } from './hall.js';
import { idOf, LIMITS, Rejection, type Answer, type Frame } from './protocol.js';
import { Session } from './session.js';

/** With more frames than this waiting, the socket is no longer read, which slows its sender. */
const UNREAD = 64;
const TRY_AGAIN_LATER = 1013;

function encoded(answer: Answer): string {
  try {
    return JSON.stringify(answer);
  } catch {
    const advice = 'The requests were carried out, but their replies do not fit in one frame. Send smaller batches.';
    return JSON.stringify({ ...errorAnswer(new Rejection('EXECUTION_ERROR', advice)), id: answer.id });
  }
}

/** Lets other sockets in now and then, and waits as long as it takes to keep to the limit on requests. */
function pacer(): () => Promise<void> | undefined {
  let [since, count] = [performance.now(), 0];
  return () => {
    if (++count < LIMITS.requestsPerSecond) return count % LIMITS.turn === 0 ? setImmediate() : undefined;
    const early = Math.max(0, since + 1000 - performance.now());
    [since, count] = [performance.now() + early, 0];
    return sleep(early);
  };
}

async function answerAll(socket: WebSocket, session: Session): Promise<void> {
  const pace = pacer();
  let unanswered = 0;
  let onAnswer: (() => void) | undefined;
  let sent = Promise.resolve();
  const send = (answer: Answer): void =>
    void (sent = new Promise((resolve) => socket.send(encoded(answer), () => resolve())));

  for await (const [bytes] of on(socket, 'message', { close: ['close'], highWaterMark: UNREAD })) {
    await pace();
    if (socket.bufferedAmount > LIMITS.unsentBytes) await sent;
    if (unanswered >= LIMITS.unanswered) await new Promise<void>((resolve) => (onAnswer = resolve));
    if (socket.readyState !== socket.OPEN) continue;
    let request: unknown;
    try {
      request = JSON.parse(String(bytes));
    } catch {
      send(errorAnswer(new Rejection('INVALID_JSON', 'A frame must be one JSON object, such as {"type": "reset"}.')));
      continue;
    }
    if ((request as Partial<Frame> | null)?.type === 'close') socket.close();
    else if (idOf(request) === undefined) send(await session.answer(request));
    else {
      unanswered++;
      void session.answer(request).then((answer) => {
        unanswered--;
        send(answer);
        onAnswer?.();
      });
    }
  }
}

/** Serves one socket until it closes, which ends its episodes. */
export function attend(socket: WebSocket, hall: Hall): void {
  const session = new Session(hall);
  // The library closes a socket that breaks the protocol or the limit on frames, with a code that says which.
  socket.on('error', () => undefined).once('close', () => hall.guests.delete(session));
  try {
    hall.admit(session);
  } catch (error) {
    socket.send(encoded(errorAnswer(error)));
    return socket.close(TRY_AGAIN_LATER);
  }
  answerAll(socket, session).catch(() => socket.close());
}
