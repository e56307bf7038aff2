"""What a newer spec would break in a program that was written against an older one."""


def breaks(old, new):
    return sorted(set(_Comparison(old, new).breaks()))


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new, self.seen = old, new, set()

    def breaks(self):
        for path, methods in self.old["paths"].items():
            for method, was in methods.items():
                now = self.new["paths"].get(path, {}).get(method)
                found = self._operation(was, now) if now else ["is gone"]
                yield from (f"{method.upper()} {path} {what}" for what in found)

    def _operation(self, was, now):
        for key in ("operationId", "tags"):  # generated code is named after these
            if was[key] != now[key]:
                yield f"has another {key}"
        if any(way not in now.get("security", [way, {}]) for way in was.get("security", [{}])):
            yield "no longer takes the same tokens"
        yield from self._parameters(was, now)
        if now.get("requestBody", {}).get("required") and not was.get("requestBody", {}).get(
            "required"
        ):
            yield "needs a body"
        yield from self._content("request", was.get("requestBody", {}), now.get("requestBody", {}))
        for status in was["responses"].keys() | now["responses"].keys():
            if status in was["responses"] and status in now["responses"]:
                yield from self._answer(was["responses"][status], now["responses"][status])
            elif status.startswith("2"):
                yield f"has gained or lost the answer {status}"

    def _parameters(self, was, now):
        old, new = _parameters(self.old, was), _parameters(self.new, now)
        for name in old.keys() | new.keys():
            if name not in new:
                yield f"has lost {name}"
            elif new[name].get("required") and not old.get(name, {}).get("required"):
                yield f"needs {name}"
            elif name in old:
                yield from self._schema("request", name, old[name]["schema"], new[name]["schema"])

    def _answer(self, was, now):
        was, now = _resolved(self.old, was), _resolved(self.new, now)
        yield from (
            f"has lost {h}" for h in was.get("headers", ()) if h not in now.get("headers", ())
        )
        yield from self._content("answer", was, now)

    def _content(self, way, was, now):
        for media_type, body in was.get("content", {}).items():
            if kept := now.get("content", {}).get(media_type):
                yield from self._schema(way, way, body["schema"], kept["schema"])
            else:
                yield f"has lost its {media_type} {way}"

    def _schema(self, way, place, was, now):
        if was.get("$ref") != now.get("$ref"):
            yield f"{place} has another schema"
        if reference := was.get("$ref"):
            if (way, reference) in self.seen:
                return
            self.seen.add((way, reference))
        was, now = _resolved(self.old, was), _resolved(self.new, now)
        for key in ("type", "format", "default"):
            if key in was and was[key] != now.get(key):
                yield f"{place} has another {key}"
        if way == "request" and _is_narrower(was, now):
            yield f"{place} takes less"
        old, new = set(was.get("required", ())), set(now.get("required", ()))
        for name in new - old if way == "request" else old - new:
            yield f"{place}.{name} is {'needed' if way == 'request' else 'no longer always there'}"
        for name, field in was.get("properties", {}).items():
            if kept := now.get("properties", {}).get(name):
                yield from self._schema(way, f"{place}.{name}", field, kept)
            else:
                yield f"{place}.{name} is gone"
        for key in ("items", "additionalProperties"):
            if isinstance(was.get(key), dict) and isinstance(now.get(key), dict):
                yield from self._schema(way, f"{place}[]", was[key], now[key])


def _is_narrower(was, now):
    lows, highs = ("minimum", "minLength", "minItems"), ("maximum", "maxLength", "maxItems")
    return (
        any(key in now and now[key] > was.get(key, float("-inf")) for key in lows)
        or any(key in now and now[key] < was.get(key, float("inf")) for key in highs)
        or now.get("pattern") not in (None, was.get("pattern"))
        or (
            now.get("additionalProperties") is False
            and was.get("additionalProperties") is not False
        )
    )


def _parameters(spec, operation):
    found = (_resolved(spec, parameter) for parameter in operation.get("parameters", ()))
    return {f"the {parameter['in']}'s {parameter['name']}": parameter for parameter in found}


def _resolved(spec, node):
    if "$ref" not in node:
        return node
    kind, name = node["$ref"].split("/")[2:]
    return spec["components"][kind][name]
