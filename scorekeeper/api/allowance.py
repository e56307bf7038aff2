"""Charges each request's writes to its address, where the operator has set a daily limit."""

from contextlib import ExitStack

from flask import Flask, Response, g, request

from scorekeeper.api.middleware import client_network
from scorekeeper.api.problems import problem_response
from scorekeeper.common.refusal import RETRY_AFTER, Refusal
from scorekeeper.service.allowance import Allowance, AllowanceSpent

# Reading and deleting are always allowed.
_CHARGED_METHODS = ("POST", "PUT", "PATCH")


def charge_requests(app: Flask, allowance: Allowance) -> None:
    """Add the hooks that open and close the count around each request."""

    @app.before_request
    def begin() -> None:
        if request.method in _CHARGED_METHODS:
            g.charging = ExitStack()
            g.charging.enter_context(allowance.charging(client_network()))

    @app.teardown_request
    def end(_error: BaseException | None) -> None:
        if charging := g.pop("charging", None):
            charging.close()

    @app.errorhandler(AllowanceSpent)
    def refuse(spent: AllowanceSpent) -> Response:
        refusal = Refusal("rate_limited", f"{spent} The count starts again at midnight UTC.")
        refusal.members[RETRY_AFTER] = spent.seconds_left
        return problem_response(refusal)
