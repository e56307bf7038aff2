"""The API as a phone uses it. Every answer is checked against the spec."""

from tests.support.contract import check_answer

NAMES = ("Ada", "Ben", "Cy", "Di")


def players(count=4):
    return [{"name": name} for name in NAMES[:count]]


def seats(bids, tricks=()):
    """`seats("3 nil 3 5", "4 0 4 5")` is the body of a hand; `-` leaves a value out."""
    entries = [_bid(word) for word in bids.split()]
    for seat, word in enumerate(tricks.split() if tricks else ()):
        entries += [{} for _ in range(len(entries), seat + 1)]
        if word != "-":
            entries[seat]["tricks"] = int(word)
    return {"seats": entries}


def _bid(word):
    if word == "-":
        return {}
    return {"bid": int(word)} if word.lstrip("-").isdigit() else {"kind": word}


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json


def refused(response, status, code):
    assert (response.status_code, response.json.get("code")) == (status, code), response.text
    return response.json


def totals(game):
    return [side["total"] for side in game["sides"]]


class Api:
    def __init__(self, app, checked=True):
        self.app, self.checked = app, checked
        self.client = app.test_client()

    def send(self, method, path, json=None, token=None, key=None, version=None, headers=(), **more):
        headers = dict(headers)
        if token is not None:
            headers["Authorization"] = f"Bearer {token}"
        if key is not None:
            headers["Idempotency-Key"] = key
        if version is not None:
            headers["If-Match"] = f'"{version}"'
        if json is not None:
            more["json"] = json
        response = self.client.open(path, method=method, headers=headers, **more)
        if self.checked:
            check_answer(self.app, method, path, response)
        return response

    def get(self, path, **more):
        return self.send("GET", path, **more)

    def post(self, path, json=None, **more):
        return self.send("POST", path, json, **more)

    def put(self, path, json=None, **more):
        return self.send("PUT", path, json, **more)

    def patch(self, path, json=None, **more):
        return self.send("PATCH", path, json, **more)

    def delete(self, path, **more):
        return self.send("DELETE", path, **more)

    def game(self, count=4, **fields):
        created = ok(self.post("/v1/games", {"players": players(count), **fields}), 201)
        return GameApi(self, created)


class Within(Api):
    """Paths are relative to one resource, and carry one of its tokens unless told otherwise."""

    def __init__(self, api, path, token):
        self.api, self.app, self.path, self.token = api, api.app, path, token

    def send(self, method, path, json=None, **more):
        return self.api.send(method, self.path + path, json, **{"token": self.token, **more})

    def read(self):
        return ok(self.get(""))

    @property
    def version(self):
        return self.read()["version"]


class GameApi(Within):
    def __init__(self, api, created):
        self.id, self.tokens, self.created = created["id"], created["tokens"], created
        super().__init__(api, f"/v1/games/{self.id}", self.tokens["score"])

    def play(self, number, bids, tricks=(), **fields):
        return ok(self.put(f"/hands/{number}", {**seats(bids, tricks), **fields}))

    def correct(self, path, body, **more):
        return self.put(f"{path}?correct=true", body, **{"version": self.version, **more})

    def undo(self, **more):
        return self.post("/undo", **{"version": self.version, **more})
