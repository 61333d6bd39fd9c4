"""What a request over HTTP holds."""

from typing import Any

from starlette.requests import Request

from unodsl.web import limits
from unodsl.web.refusals import Denied, json_object


async def body_of(request: Request) -> dict[str, Any]:
    data = b""
    async for chunk in request.stream():
        if len(data := data + chunk) > limits.BODY_BYTES:
            raise Denied(413, f"a request's limit is {limits.BODY_BYTES // 1024} kB")
    return json_object(data)


def bearer_of(request: Request) -> str | None:
    scheme, _, value = request.headers.get("authorization", "").partition(" ")
    return value.strip() if scheme.lower() == "bearer" else None


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""
