"""The web server. It decides who gets in, and knows nothing of games."""

import asyncio
import logging
import secrets
import socket
from collections import deque
from contextlib import suppress
from enum import IntEnum
from hashlib import sha256
from queue import SimpleQueue
from threading import Thread
from urllib.parse import quote

from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import DecodeError, json

from pi_app.devices import clock
from pi_app.phones import site
from pi_app.phones.wire import Admission, Exchange, Heard, Line, Pong, Said
from pi_app.views.owner import Download

MOST_PHONES = 24
MOST_SOCKETS = 160  # a browser opens six to load the page
LONGEST_MESSAGE = 1024  # bytes
RATE, BURST = 30, 60  # messages a second from one phone, besides its pongs; and at once
PING_EVERY, FIRST_PINGS_EVERY, FIRST_PINGS = 0.1, 0.025, 20
UNANSWERED = 20  # pings, after which no more are sent
SILENCE = 10.0  # seconds until a connection that says nothing is closed
COOKIE, COOKIE_LASTS = "dice-referee", 365 * 86400
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; connect-src 'self' ws:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}

_decoder = json.Decoder(Said)
_log = logging.getLogger(__name__)  # aiohttp's: a stranger's bad request is nothing to report
_log.setLevel(logging.CRITICAL)


class Goodbye(IntEnum):
    """The reasons for closing that the page puts into words."""

    OLD_CODE = 4001
    FULL = 4002
    ELSEWHERE = 4003


class _Connection:
    def __init__(self, line: Line, token: str, ws: web.WebSocketResponse) -> None:
        self.line, self.token, self.ws = line, token, ws
        self.pings: deque[float] = deque()
        self._sheet = ""  # only the latest waits, so a phone that does not read fills no memory
        self._goodbye = 0
        self._due = asyncio.Event()

    def show(self, sheet: str) -> None:
        self._sheet = sheet
        self._due.set()

    def dismiss(self, code: int) -> None:
        self._goodbye = self._goodbye or code
        self._due.set()

    async def write(self) -> None:
        pinged, next_ping = 0, 0.0
        with suppress(OSError):
            while not self._goodbye:
                self._due.clear()
                if clock.now() >= next_ping:
                    pinged += 1
                    next_ping = clock.now() + (PING_EVERY if pinged > FIRST_PINGS else FIRST_PINGS_EVERY)
                    if len(self.pings) < UNANSWERED:
                        self.pings.append(clock.now())
                        await self.ws.send_str("")
                if self._sheet:
                    sheet, self._sheet = self._sheet, ""
                    await self.ws.send_str(sheet)
                alarm = asyncio.get_running_loop().call_later(next_ping - clock.now(), self._due.set)
                await self._due.wait()
                alarm.cancel()
            await self.ws.close(code=self._goodbye)


class _Refusal(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Server:
    """Any thread may call `admit`, `show` and `close`. Raises OSError if it cannot listen."""

    def __init__(self, host: str, port: int, loop: asyncio.AbstractEventLoop) -> None:
        self.heard: SimpleQueue[Heard] = SimpleQueue()
        self._admission = Admission()
        self._assets = site.assets()
        self._connections: dict[str, _Connection] = {}
        self._lasting: set[web.RequestHandler] = set()  # phones and downloads
        self._listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
        self.port: int = self._listener.getsockname()[1]
        self._loop, self._closing = loop, asyncio.Event()

    def admit(self, admission: Admission) -> None:
        self._loop.call_soon_threadsafe(self._admit, admission)

    def show(self, line: Line, sheet: str) -> None:
        self._loop.call_soon_threadsafe(self._show, line, sheet)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)

    async def serve(self) -> None:
        app = web.Application(client_max_size=LONGEST_MESSAGE)
        app.on_response_prepare.append(_finish)
        app.router.add_get("/static/{name}", self._asset)
        app.router.add_get("/files/{token}/", self._files)
        app.router.add_get(r"/files/{token}/{number:\d{1,3}}", self._file)
        app.router.add_get("/{token}/socket", self._socket)
        app.router.add_get("/{token:[^/]*}", self._page)
        runner = web.AppRunner(app, access_log=None, logger=_log, shutdown_timeout=0.1)
        await runner.setup()
        handlers = runner.server
        assert handlers

        def accept() -> asyncio.Protocol:
            if len(handlers.connections) >= MOST_SOCKETS:
                return _Refusal()
            handler = handlers()
            self._loop.call_later(SILENCE, self._drop_if_idle, handler)
            return handler

        listening = await self._loop.create_server(accept, sock=self._listener)
        await self._closing.wait()
        listening.close()
        for handler in handlers.connections:
            handler.force_close()
        await runner.cleanup()

    def _drop_if_idle(self, handler: web.RequestHandler) -> None:
        if handler not in self._lasting:
            handler.force_close()

    def _admit(self, admission: Admission) -> None:
        self._admission = admission
        for phone, connection in self._connections.items():
            if not admission.lets_in(phone, connection.token):
                connection.dismiss(Goodbye.OLD_CODE)

    def _show(self, line: Line, sheet: str) -> None:
        if (connection := self._connections.get(line.phone)) and connection.line is line:
            connection.show(sheet)

    def _lets_in(self, request: web.Request) -> bool:
        return self._admission.lets_in(_phone(request), request.match_info["token"])

    async def _asset(self, request: web.Request) -> web.Response:
        if not (asset := self._assets.get(request.match_info["name"])):
            raise web.HTTPNotFound
        return web.Response(body=asset.body, content_type=asset.kind)

    async def _page(self, request: web.Request) -> web.Response:
        """A phone that is not let in gets the page too, to be told why."""
        response = web.Response(text=site.page(self._admission.language), content_type="text/html")
        if self._lets_in(request):
            secret = request.cookies.get(COOKIE, "") if _phone(request) else secrets.token_hex(16)
            response.set_cookie(COOKIE, secret, max_age=COOKIE_LASTS, httponly=True, samesite="Lax")
        else:
            response.set_status(403)
        return response

    async def _files(self, request: web.Request) -> web.Response:
        names = [file.name for file in self._offered(request)]
        return web.Response(text=site.downloads(names, self._admission.language), content_type="text/html")

    async def _file(self, request: web.Request) -> web.StreamResponse:
        files, number = self._offered(request), int(request.match_info["number"])
        if number >= len(files):
            raise web.HTTPNotFound
        self._keep(request)
        name = f"attachment; filename*=UTF-8''{quote(files[number].name, safe='')}"
        return web.Response(body=files[number].data, headers={"Content-Disposition": name})

    def _offered(self, request: web.Request) -> tuple[Download, ...]:
        if not self._admission.shows_files(request.match_info["token"]):
            raise web.HTTPForbidden(text=site.labels(self._admission.language)["old"])
        return self._admission.files

    def _keep(self, request: web.Request) -> None:
        self._lasting = {handler for handler in self._lasting if handler.transport} | {request.protocol}

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        own = f"http://{request.host}"
        if request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden
        ws = web.WebSocketResponse(
            timeout=1, receive_timeout=SILENCE, max_msg_size=LONGEST_MESSAGE, autoping=False, compress=False
        )
        await ws.prepare(request)
        phone = _phone(request)
        if not (phone and self._lets_in(request)):
            await ws.close(code=Goodbye.OLD_CODE)
        elif not self._has_room(phone):
            await ws.close(code=Goodbye.FULL)
        else:
            self._keep(request)
            await self._converse(_Connection(Line(phone), request.match_info["token"], ws))
        return ws

    def _has_room(self, phone: str) -> bool:
        """A seat keeps its place while its phone is away."""
        places = self._admission.seated | self._connections.keys()
        return phone in places or len(places) < MOST_PHONES

    async def _converse(self, connection: _Connection) -> None:
        line = connection.line
        if older := self._connections.get(line.phone):
            older.dismiss(Goodbye.ELSEWHERE)
        self._connections[line.phone] = connection
        self.heard.put(Heard(line, clock.now(), True))
        writing = asyncio.create_task(connection.write())
        try:
            connection.dismiss(await self._read(connection))
        finally:
            if self._connections.get(line.phone) is connection:
                del self._connections[line.phone]
            self.heard.put(Heard(line, clock.now(), False))
            with suppress(TimeoutError):
                await asyncio.wait_for(writing, 1)

    async def _read(self, connection: _Connection) -> int:
        """Returns why it stopped."""
        allowance, before = float(BURST), clock.now()
        try:
            async for message in connection.ws:
                now = clock.now()
                said = _decoder.decode(message.data) if message.type is WSMsgType.TEXT else None
                if isinstance(said, Pong) and connection.pings:
                    self.heard.put(Heard(connection.line, now, Exchange(connection.pings.popleft(), said.t)))
                    continue
                allowance, before = min(allowance + (now - before) * RATE, BURST) - 1, now
                if allowance < 0 or said is None or isinstance(said, Pong):
                    return WSCloseCode.POLICY_VIOLATION
                self.heard.put(Heard(connection.line, now, said))
        except (DecodeError, RecursionError):
            return WSCloseCode.POLICY_VIOLATION
        except TimeoutError:
            pass
        return WSCloseCode.GOING_AWAY


class ThreadedServer(Server):
    def __init__(self, host: str, port: int) -> None:
        runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        try:
            super().__init__(host, port, runner.get_loop())
        except BaseException:
            runner.close()
            raise
        self._thread = Thread(target=self._run, args=(runner,), name="phones", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Waits until the port is free."""
        super().close()
        self._thread.join()

    def _run(self, runner: asyncio.Runner) -> None:
        with runner:
            runner.run(self.serve())


async def _finish(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    if not isinstance(response, web.WebSocketResponse):  # so that any other connection is a short one
        response.force_close()
        response.headers["Connection"] = "close"


def _phone(request: web.Request) -> str:
    """Its name is a hash, because the settings keep it, and must not give the secret away."""
    secret = request.cookies.get(COOKIE, "")
    return sha256(secret.encode()).hexdigest()[:24] if secret.isascii() and secret.isalnum() else ""
