"""Holds every answer that a test receives to the API's description."""

import copy
import gzip
import json
import pickle
import re
from functools import cache

import yaml
from jsonschema_rs import Draft202012Validator
from werkzeug.exceptions import HTTPException

from scripts import openapi

# The one field that has no single type, and so no place in a spec without unions.
UNTYPED = {"RuleDescription": "default"}
SECRET = re.compile(rb'_[0-9a-f]{32}"|"secret":')


@cache
def _parsed(text):
    return pickle.dumps(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def read_spec(path):
    """A copy of the spec in that file, which the caller may change."""
    return pickle.loads(_parsed(path.read_bytes()))


def with_partial_answers(described):
    """Lists the answers that only `since` brings among the ordinary ones."""
    for path in described["paths"].values():
        for operation in path.values():
            success = operation["responses"].get("200", {})
            if partial := success.get(openapi.CONTENT_WITH_SINCE):
                success["content"] = success["content"] | partial
    return described


@cache
def spec():
    """Stricter than the published one: a field that is not described is a fault here."""
    built = with_partial_answers(copy.deepcopy(openapi.build().to_dict()))
    schemas = built["components"]["schemas"]
    for name, field in UNTYPED.items():
        schemas[name]["properties"][field] = {}
    for schema in schemas.values():
        schema["additionalProperties"] = False
    return built


@cache
def operations():
    return {op["operationId"]: op for path in spec()["paths"].values() for op in path.values()}


@cache
def validator(name):
    components = {"schemas": spec()["components"]["schemas"]}
    return Draft202012Validator({"$ref": f"#/components/schemas/{name}", "components": components})


def json_of(response):
    is_gzipped = response.content_encoding == "gzip"
    return json.loads(gzip.decompress(response.data) if is_gzipped else response.data)


def check_answer(app, method, path, response):
    if response.status_code >= 400:
        assert response.mimetype == "application/problem+json"
        if method != "HEAD":
            validator("Problem").validate(json_of(response))
            assert json_of(response)["status"] == response.status_code
        return
    try:
        name, _ = app.url_map.bind("").match(path.partition("?")[0], method)
    except HTTPException:
        return
    if name not in operations() or method in ("HEAD", "OPTIONS"):
        return
    content = operations()[name]["responses"][str(response.status_code)].get("content")
    if content:
        reference = content[response.mimetype]["schema"].get("$ref")
        if reference:
            validator(reference.rpartition("/")[2]).validate(json_of(response))
            if SECRET.search(response.data):
                assert response.cache_control.no_store, "an answer with a secret must say no-store"
