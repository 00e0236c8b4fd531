"""A typed client for the Project L game server. Start with `Client(base_url)` or `AsyncClient(base_url)`."""

from . import errors, models
from ._clocks import seconds_left
from ._failures import ApiError, ConnectionFailed, ProjectLError, UnexpectedResponse
from ._following import revision_of
from ._sign_in import SignIn
from .async_client import AsyncClient
from .client import Client

__all__ = [
    "ApiError",
    "AsyncClient",
    "Client",
    "ConnectionFailed",
    "ProjectLError",
    "SignIn",
    "UnexpectedResponse",
    "errors",
    "models",
    "revision_of",
    "seconds_left",
]
