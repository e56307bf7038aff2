"""Joins a page's modules into one script, and its styles into one sheet, as they are served.

Eighty small files cost a phone twice the bytes of one, and eighty round trips. Each module becomes
a function that returns its exports, so this knows only the forms of `import` and `export` that the
pages use, as the formatter writes them. Any other is an error, never a wrong script.
"""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

_DOC_COMMENT = re.compile(r"(?<![^\s(\[{,!.])/\*\*\s.*?\*/ ?", re.DOTALL)
_MARGIN = re.compile(r"^\s*(?://.*\n\s*)*", re.MULTILINE)
# A string, or the rest of a line from a template, a regular expression or a comment on, is kept.
_SPACING = re.compile(
    r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`(?=[^`\n]*$)|[`/].*\n?)"""
    r"|,\n(?=[)\]}])|(?<=[{(\[,;])\n|\n(?=[)\]}.?:])"
    r"|(?<=[{,;:=>?&|)]) | (?=[{}(=?:&|<>!])",
    re.MULTILINE,
)
_STYLE_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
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


def join_styles(sheets: Iterable[str]) -> str:
    return "".join(_MARGIN.sub("", _STYLE_COMMENT.sub("", sheet)) for sheet in sheets)


def without_comments(script: str) -> str:
    """Drop doc comments, comments on lines of their own, and the spacing that means nothing."""
    return _SPACING.sub(r"\1", _MARGIN.sub("", _DOC_COMMENT.sub("", script)))


def module_names(entry: str, read: Callable[[str], str]) -> list[str]:
    """List the modules of a script, in the order in which they run."""
    return list(_in_order(entry, read))


def join_modules(entry: str, read: Callable[[str], str]) -> str:
    """Return one script that does what the module `entry` does. `read` gives a module's source."""
    modules = _in_order(entry, read)
    places = {name: place for place, name in enumerate(modules)}
    return "".join(_wrapped(module, modules, places) for module in modules.values())


def _in_order(entry: str, read: Callable[[str], str]) -> dict[str, _Module]:
    """Each module follows those that it imports, unless they import each other."""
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
            local = f"${exported}" if found[2] else original
            if found[2]:
                module.imports.setdefault(resolve(found[2]), {})[local] = original
            module.exports[exported] = local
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


def _wrapped(module: _Module, modules: dict[str, _Module], places: dict[str, int]) -> str:
    """Write a module as `const $7 = ...`, where 7 is its place in the script."""
    own = places[module.name]
    before, lines = [], []
    for source, names in module.imports.items():
        if missing := set(names.values()) - {"*", *modules[source].exports}:
            raise BundleError(f"{module.name} imports {min(missing)}, which {source} lacks.")
        for pattern in _patterns(names):
            if places[source] < own:
                lines.append(f"const {pattern} = ${places[source]};")
            else:
                # They import each other, so these names are filled in once the other has run.
                lines.append(f"$after{places[source]}.push((m) => ({pattern} = m));")
        if places[source] > own and names:
            lines.append(f"let {', '.join(names)};")
            before.append(f"var $after{places[source]} = $after{places[source]} ?? [];")
    for position, source in enumerate(module.on_demand):
        lines.append(f"const $on_demand{position} = () => ${places[source]};")
    exports = _object((exported, local) for exported, local in module.exports.items())
    opening = "\n".join([*before, f"const ${own} = (() => {{", *lines])
    script = f"{opening}\n{module.body}\nreturn {exports};\n}})();\n"
    waited_for = any(
        places[other.name] < own and other.imports.get(module.name) for other in modules.values()
    )
    return script + (f"for (const fill of $after{own}) fill(${own});\n" if waited_for else "")


def _patterns(names: dict[str, str]) -> list[str]:
    """What a module's exports are assigned to: a name for them all, or some of them by name."""
    some = [(exported, local) for local, exported in names.items() if exported != "*"]
    whole = [local for local, exported in names.items() if exported == "*"]
    return [*whole, _object(some)] if some else whole


def _object(members: Iterable[tuple[str, str]]) -> str:
    return "{" + ",".join(key if key == value else f"{key}:{value}" for key, value in members) + "}"
