"""A socket to `diorama serve`. Its episodes end with it."""

import asyncio
import json
import os
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from threading import Lock
from typing import Any, Self

from websockets.asyncio.client import connect as connect_async
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.protocol import State
from websockets.sync.client import ClientConnection, connect

from diorama.wire import DEFAULT_URL, DioramaError, Result, Split, Task, data_of, encode, frame

# In seconds. A group's rewards may wait for a slow judge.
REPLY_TIMEOUT = 600


def _address(url: str) -> dict[str, Any]:
    token = os.environ.get("DIORAMA_TOKEN", "").strip()
    return {
        "uri": re.sub(r"^http", "ws", url.rstrip("/").removesuffix("/ws")) + "/ws",
        "additional_headers": {"Authorization": f"Bearer {token}"} if token else {},
        # A proxy for the web would be sent the token, and could not reach this machine's loopback.
        "proxy": None,
        # A trainer can hold the interpreter for longer than a ping may take.
        "ping_interval": None,
        "open_timeout": 60,
        "compression": None,
        "max_size": None,
    }


@contextmanager
def _explained(url: str) -> Iterator[None]:
    try:
        yield
    except InvalidStatus as error:
        reason = bytes(error.response.body or b"").decode(errors="replace")[:300].strip()
        raise DioramaError(f"{url} refused: {reason or error} A token is read from DIORAMA_TOKEN.") from error
    except (OSError, WebSocketException) as error:
        cause = str(error) or "it took too long"
        raise DioramaError(f"No reply from {url}: {cause}. Check that `diorama serve` listens there.") from error


class Client:
    """Connects when it is first asked, and again if the server has closed an idle socket."""

    def __init__(self, url: str = DEFAULT_URL) -> None:
        self.url = url
        self._socket: ClientConnection | None = None
        self._turn = Lock()

    def ask(self, kind: str, data: Any = None) -> Any:
        """Sends any request of the protocol, and returns its reply's data."""
        request = encode(frame(kind, data))
        with self._turn, _explained(self.url):
            if self._socket is None or self._socket.state is not State.OPEN:
                self._socket = connect(**_address(self.url)).__enter__()
            try:
                self._socket.send(request)
                reply = self._socket.recv(REPLY_TIMEOUT)
            except BaseException:
                # The late reply would pass for that of the next request.
                self.close()
                raise
        return data_of(json.loads(reply))

    def batch(self, frames: Sequence[dict[str, Any]]) -> list[Any]:
        return [data_of(reply) for reply in self.ask("batch", {"requests": frames})["replies"]]

    def reset(self, **options: Any) -> Result:
        result: Result = self.ask("reset", options)
        return result

    def step(self, reply: str) -> Result:
        result: Result = self.ask("step", {"action": reply})
        return result

    def tasks(self, split: Split) -> list[Task]:
        tasks = [task for task in self.ask("tasks")["tasks"] if task["split"] == split]
        if not tasks:
            raise DioramaError(f"{self.url} has no tasks in the split {split!r}. Start `diorama serve` with --tasks.")
        return tasks

    def close(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@asynccontextmanager
async def episode_at(url: str) -> AsyncIterator[Callable[[str, Any], Awaitable[Result]]]:
    """Gives a function that resets or steps one episode, without a thread of its own."""
    with _explained(url):
        socket = await connect_async(**_address(url))

    async def ask(kind: str, data: Any) -> Result:
        with _explained(url):
            await socket.send(encode(frame(kind, data)))
            reply = await asyncio.wait_for(socket.recv(), REPLY_TIMEOUT)
        result: Result = data_of(json.loads(reply))
        return result

    try:
        yield ask
    finally:
        await socket.close()
