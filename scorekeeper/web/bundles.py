"""Joins a page's modules into one script, and its styles into one sheet, as they are served.

Eighty small files cost a phone twice the bytes of one, and eighty round trips. Each module becomes
a function that returns its exports. An export whose name is the only one of its kind is then shared
by the whole script, which spares every module its list of imports; so no export may be named like
one of the browser's globals, and a browser test checks that.

This knows only the forms of `import` and `export` that the pages use, as the formatter writes them.
Any other is an error, never a wrong script.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

_DOC_COMMENT = re.compile(r"(?<![^\s(\[{,!.])/\*\*\s.*?\*/ ?", re.DOTALL)
_MARGIN = re.compile(r"^\s*(?://.*\n\s*)*", re.MULTILINE)
# A string, or the rest of a line from a template, a regular expression or a comment on, is kept.
_SPACING = re.compile(
    r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`(?=[^`\n]*$)|[`/].*\n?)"""
    r"|,\n(?=[)\]}])|;\n(?=\})|(?<=[{}()\[,;:=>&|])\n|\n(?=[)\]}.?:])"
    r"|(?<=[{,;:=>?&|)]) | (?=[{}(=?:&|<>!])",
    re.MULTILINE,
)
_STYLE_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
# A string is kept. So is a space before a colon, which in a selector means "inside".
_STYLE_SPACING = re.compile(r'("[^"]*")|;\s*(?=\})|(?<=[{};:,>])\s+|\s+(?=[{}>])')
_IMPORT = re.compile(r'^import (?:(\{[^}]*\}|\* as \w+) from )?"(\.[^"]+)";', re.MULTILINE)
_IMPORT_ON_DEMAND = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT_LIST = re.compile(r'^export (\{[^}]*\})(?: from "(\.[^"]+)")?;', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_UNKNOWN = re.compile(r"^(?:import|export) .*|\bimport(?:\(|\.meta).*", re.MULTILINE)


class BundleError(Exception):
    """A module cannot be joined to the others."""


@dataclass
class _Module:
    name: str
    body: str = ""
    # For each module imported, the local names of its exports. "*" stands for all of them.
    imports: dict[str, dict[str, str]] = field(default_factory=dict)
    on_demand: list[str] = field(default_factory=list)
    exports: dict[str, str] = field(default_factory=dict)
    # What it exports from another module: that module, and the name there.
    passed_on: dict[str, tuple[str, str]] = field(default_factory=dict)


def join_styles(sheets: Iterable[str]) -> str:
    """Join style sheets, without their comments and the spacing that means nothing."""
    joined = _MARGIN.sub("", _STYLE_COMMENT.sub("", "".join(sheets)))
    return _STYLE_SPACING.sub(r"\1", joined)


def without_comments(script: str) -> str:
    """Drop doc comments, comments on lines of their own, and the spacing that means nothing."""
    return _SPACING.sub(r"\1", _MARGIN.sub("", _DOC_COMMENT.sub("", script)))


def module_names(entry: str, read: Callable[[str], str]) -> list[str]:
    """List the modules of a script, in the order in which they run."""
    return list(_in_order(entry, read))


def join_modules(entry: str, read: Callable[[str], str]) -> str:
    """Return one script that does what the module `entry` does. `read` gives a module's source."""
    script = _Script(_in_order(entry, read))
    return "".join(map(script.write, script.modules.values()))


def exported_names(entry: str, read: Callable[[str], str]) -> set[str]:
    return {name for module in _in_order(entry, read).values() for name in module.exports}


def _in_order(entry: str, read: Callable[[str], str]) -> dict[str, _Module]:
    """Parse a script's modules, each after those that it imports unless they import each other."""
    started: set[str] = set()
    finished: dict[str, _Module] = {}

    def visit(name: str) -> None:
        if name in started:
            return
        started.add(name)
        module = _parse(name, read(name))
        for imported in module.imports:
            visit(imported)
        finished[name] = module

    visit(entry)
    while waiting := [n for m in finished.values() for n in m.on_demand if n not in started]:
        visit(waiting[0])
    return finished


def _parse(name: str, source: str) -> _Module:
    module = _Module(name)

    def resolve(target: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), target))

    def take_import(found: re.Match[str]) -> str:
        names = module.imports.setdefault(resolve(found[2]), {})
        names.update((local, exported) for exported, local in _pairs(found[1] or ""))
        return ""

    def take_list(found: re.Match[str]) -> str:
        for original, exported in _pairs(found[1]):
            if found[2]:
                module.imports.setdefault(resolve(found[2]), {})
                module.passed_on[exported] = (resolve(found[2]), original)
            else:
                module.exports[exported] = original
        return ""

    def take_export(found: re.Match[str]) -> str:
        module.exports[found[2]] = found[2]
        return found[1]

    def take_on_demand(found: re.Match[str]) -> str:
        module.on_demand.append(resolve(found[1]))
        return f"Promise.resolve().then(() => $on_demand{len(module.on_demand) - 1}())"

    body = _IMPORT.sub(take_import, _DOC_COMMENT.sub("", source))
    body = _EXPORT.sub(take_export, _EXPORT_LIST.sub(take_list, body))
    module.body = _IMPORT_ON_DEMAND.sub(take_on_demand, _MARGIN.sub("", body))
    if unknown := _UNKNOWN.search(module.body):
        raise BundleError(f"{name} has a form of import or export that is not served: {unknown[0]}")
    module.body = _SPACING.sub(r"\1", module.body)
    return module


def _pairs(names: str) -> Iterator[tuple[str, str]]:
    """Read `{ a, b as c }` as ("a", "a") and ("b", "c")."""
    for first, second in re.findall(r"([\w*]+)(?: as (\w+))?", names):
        yield first, second or first


class _Script:
    """Writes each module as `const $7 = ...`, where 7 is its place in the script."""

    def __init__(self, modules: dict[str, _Module]) -> None:
        self.modules = modules
        self._places = {name: place for place, name in enumerate(modules)}
        counts = Counter(name for module in modules.values() for name in module.exports)
        self._shared = {name for name, count in counts.items() if count == 1}
        self._used = {found for module in modules.values() for found in self._uses(module)}

    def write(self, module: _Module) -> str:
        own, lines = self._places[module.name], []
        for source, names in module.imports.items():
            for local, name in names.items():
                if name == "*":
                    lines.append(f"const {local}={self._earlier(source, module)};")
                    continue
                origin, original = self._origin(source, name, module)
                if local != original or original not in self._shared:
                    lines.append(f"const {local}={self._earlier(origin, module)}.{original};")
        for position, source in enumerate(module.on_demand):
            lines.append(f"const $on_demand{position}=()=>${self._places[source]};")
        is_whole = (module.name, "*") in self._used
        exports = {
            name: local
            for name, local in module.exports.items()
            if is_whole or (module.name, name) in self._used
        }
        shared = [(name, name) for name in exports if name in self._shared]
        for name in module.passed_on if is_whole else ():
            origin, original = self._origin(module.name, name, module)
            exports[name] = f"{self._earlier(origin, module)}.{original}"
        body = f"{''.join(lines)}{module.body}\nreturn{_object(exports.items())}"
        return f"const ${own}=(()=>{{{body}}})(),{_object(shared)}=${own};\n"

    def _uses(self, module: _Module) -> Iterator[tuple[str, str]]:
        """Yield each export that a module takes, as the module that makes it and its name there."""
        taken = [(at, name) for at, names in module.imports.items() for name in names.values()]
        for source, name in [*taken, *((source, "*") for source in module.on_demand)]:
            if name == "*":
                yield source, name
            for each in self.modules[source].passed_on if name == "*" else [name]:
                yield self._origin(source, each, module)

    def _origin(self, source: str, name: str, importer: _Module) -> tuple[str, str]:
        while name in self.modules[source].passed_on:
            source, name = self.modules[source].passed_on[name]
        if name not in self.modules[source].exports:
            raise BundleError(f"{importer.name} imports {name}, which {source} lacks.")
        return source, name

    def _earlier(self, source: str, importer: _Module) -> str:
        """Name a module's exports, which must exist by the time that `importer` runs."""
        if self._places[source] > self._places[importer.name]:
            raise BundleError(
                f"{importer.name} and {source} import each other, so each may take only names "
                "that nothing else exports, and may not rename them."
            )
        return f"${self._places[source]}"


def _object(members: Iterable[tuple[str, str]]) -> str:
    return "{" + ",".join(key if key == value else f"{key}:{value}" for key, value in members) + "}"
