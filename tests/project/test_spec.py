"""openapi.yaml is valid, and keeps to what Swift, Kotlin and Dart generators can use."""

import re

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from scorekeeper.bundled import OPENAPI
from tests.support.contract import read_spec

SPEC = read_spec(OPENAPI)
SCHEMAS = SPEC["components"]["schemas"]
OPERATIONS = [operation for path in SPEC["paths"].values() for operation in path.values()]
# Names that a generated class would share with one of the language's own.
TAKEN = "Any|Array|Data|Date|Error|List|Map|Object|Record|Result|Set|String|Type"


def within(name, schema):
    """The schema and those inside it, each with its place."""
    yield name, schema
    for field, inner in schema.get("properties", {}).items():
        yield from within(f"{name}.{field}", inner)
    for key in ("items", "additionalProperties"):
        if schema.get(key) not in (None, False, True, {}):  # the last two: a free-form object
            yield from within(f"{name}[]", schema[key])


def bodies(operation):
    for part in (operation.get("requestBody", {}), *operation["responses"].values()):
        yield from part.get("content", {}).items()


EVERY = [found for name, schema in SCHEMAS.items() for found in within(name, schema)]


@pytest.mark.slow
def test_it_is_valid_openapi_3_1():
    assert [error.message for error in OpenAPIV31SpecValidator(SPEC).iter_errors()] == []


def test_every_operation_has_its_own_id_a_summary_and_one_tag():
    ids = [operation["operationId"] for operation in OPERATIONS]
    assert len(set(ids)) == len(ids)
    assert all(operation["summary"] and len(operation["tags"]) == 1 for operation in OPERATIONS)


@pytest.mark.parametrize("word", ["oneOf", "anyOf", "allOf", "not", "nullable", "enum", "const"])
def test_there_are_no_unions_nulls_or_enums(word):
    assert [name for name, schema in EVERY if word in schema] == []


def test_every_value_has_one_type():
    types = ("string", "integer", "number", "boolean", "array", "object")
    assert [name for name, s in EVERY if "$ref" not in s and s.get("type") not in types] == []


def test_every_object_with_fields_has_a_name():
    assert [name for name, schema in EVERY if "properties" in schema and name not in SCHEMAS] == []
    for operation in OPERATIONS:
        for _, body in bodies(operation):
            assert not {"properties", "items"} & set(body["schema"]), operation["operationId"]


def test_names_suit_generated_code():
    assert [n for n in SCHEMAS if not re.fullmatch(f"(?!({TAKEN})$)[A-Z][A-Za-z]+", n)] == []
    fields = {field for _, schema in EVERY for field in schema.get("properties", ())}
    assert [field for field in fields if not re.fullmatch("[a-z][a-z0-9_]*", field)] == []


def test_answers_allow_new_fields():
    def reached(schema, seen):
        for _, inner in within("", schema):
            name = inner.get("$ref", "").rpartition("/")[2]
            if name and name not in seen:
                seen.add(name)
                reached(SCHEMAS[name], seen)
        return seen

    answers = {"Problem"}
    for operation in OPERATIONS:
        for _, body in bodies({"responses": operation["responses"]}):
            reached(body["schema"], answers)
    assert [name for name in answers if SCHEMAS[name].get("additionalProperties") is False] == []


def test_every_json_request_has_an_example_that_fits_it():
    for operation in OPERATIONS:
        body = operation.get("requestBody", {}).get("content", {}).get("application/json")
        if body and "$ref" in body["schema"]:  # the others are files that we wrote
            assert "example" in body, operation["operationId"]
            schema = {**body["schema"], "components": SPEC["components"]}
            Draft202012Validator(schema).validate(body["example"])
