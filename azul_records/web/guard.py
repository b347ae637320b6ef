"""Let in only the browser that was given the printed address."""

from __future__ import annotations

import secrets
from collections.abc import Collection

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_NO_TOKEN = "This board is private. Open the whole address that azul-records board printed, with its token."


class Guard:
    """Refuses a request without the token or its cookie, or with a Host or Origin that is not this server's.

    The Host check stops a web page whose own name has been pointed at this machine. The Origin check stops pages on
    other ports, to which a browser would send the cookie too.
    """

    def __init__(self, app: ASGIApp, token: str, names: Collection[str], port: int):
        self._app = app
        self._token = token
        self._hosts = {f"{name}:{port}".lower() for name in names}
        if port == 80:
            self._hosts |= {name.lower() for name in names}
        self._cookie = f"azul-board-{port}"  # cookies know no ports, and several boards may run

    def _is_token(self, text: str | None) -> bool:
        return text is not None and secrets.compare_digest(text.encode("utf-8", "replace"), self._token.encode())

    def _objection(self, request: HTTPConnection) -> str | None:
        host = request.headers.get("host", "").lower()
        if host not in self._hosts:
            return "This board does not answer under that name. Use the address that azul-records board printed."
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "This board answers only its own page."
        if self._is_token(request.query_params.get("token")) or self._is_token(request.cookies.get(self._cookie)):
            return None
        return _NO_TOKEN

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        if objection := self._objection(request):
            refusal: Response = PlainTextResponse(objection, 403, _HEADERS)
            if scope["path"].startswith("/api/"):
                refusal = JSONResponse({"error": objection}, 403, _HEADERS)
            await refusal(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if self._is_token(request.query_params.get("token")):
                    headers.append("Set-Cookie", f"{self._cookie}={self._token}; HttpOnly; SameSite=Strict; Path=/")
            await send(message)

        await self._app(scope, receive, send_guarded)
