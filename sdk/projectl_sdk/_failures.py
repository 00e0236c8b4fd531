"""The roots of the SDK's exceptions. `errors` adds a class for each code of the API."""

from collections.abc import Mapping
from typing import Any


class ProjectLError(Exception):
    """Any failure of a call."""


class ConnectionFailed(ProjectLError):
    """No answer came, even after retries. A request that changes something may or may not have been applied."""


class UnexpectedResponse(ProjectLError):
    """The answer is not what a Project L server sends."""


class ApiError(ProjectLError):
    """The server refused the request. `code` is stable, `detail` says what to change, `problem` is all it sent."""

    def __init__(self, status: int, problem: Mapping[str, Any], retry_after: float | None = None) -> None:
        super().__init__(status, problem, retry_after)
        self.status = status
        self.problem = problem
        self.retry_after = retry_after
        self.code: str = problem.get("code", "")
        self.detail: str = problem.get("detail", "")
        self.errors: Any = problem.get("errors")
        self.action_index: int | None = problem.get("action_index")

    def __str__(self) -> str:
        return f"{self.detail} ({self.status} {self.code})" if self.code else f"{self.detail} ({self.status})"
