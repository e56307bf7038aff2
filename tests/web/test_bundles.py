"""A joined script does what its modules do."""

import json
import shutil
import subprocess

import pytest

from scorekeeper.web import assets, bundles
from scorekeeper.web.pages import PAGES
from tests.support.server import ROOT

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs node on PATH")

MODULES = {
    "main.js": """
import "./lib/first.js";
import * as all from "./lib/again.js";
import { isEven, Shape as Form, double } from "./lib/again.js";
import { count } from "./lib/first.js";

// Comments go, but not what only looks like one.
const address = "http://example.test/**/*.js";
/** @type {string} */
const text = `a ${isEven(/** @type {number} */ (10)) ? `b,  c` : ""} // d`;
console.log(address, text, new Form().sides, double(count), Object.keys(all).sort());
import("./late.js").then(({ count }) => console.log([...count()]));
""",
    "late.js": "export function* count() {\n  yield 1;\n}\n",
    "loop.js": 'import { a as b } from "./main.js";\n',
    "lib/first.js": 'console.log("first");\nexport const count = 2;\n',
    "lib/again.js": """
export { isEven } from "./even.js";
const twice = (n) => 2 * n;
export { twice as double };
export class Shape {
  sides = 3;
}
""",
    "lib/even.js": """
import { isOdd } from "./odd.js";
export const isEven = (n) => n === 0 || isOdd(n - 1);
""",
    "lib/odd.js": """
import {
  isEven,
} from "./even.js";
export const isOdd = (n) => n !== 0 && isEven(n - 1);
""",
}

# Prints the files that parse differently without their comments, and the bundles that do not parse.
COMPARE = """
import { readFileSync } from "node:fs";
import ts from "typescript";
const parse = (text) => ts.createSourceFile("x.js", text, ts.ScriptTarget.Latest);
function shape(node, parts = []) {
  parts.push(node.kind, ts.isSourceFile(node) ? "" : node.text);
  node.forEachChild((child) => void shape(child, parts));
  return parts;
}
const { pairs, scripts } = JSON.parse(readFileSync(0, "utf8"));
for (const [name, [source, served]] of Object.entries(pairs)) {
  if (shape(parse(source)).join() !== shape(parse(served)).join()) console.log(name);
}
for (const script of scripts) new Function(`"use strict";${script}`);
"""


def node(*arguments, **options):
    done = subprocess.run(["node", *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@needs_node
def test_a_bundle_prints_what_its_modules_print(tmp_path):
    joined = bundles.join_modules("main.js", MODULES.__getitem__)
    (tmp_path / "lib").mkdir()
    files = {**MODULES, "joined.js": joined, "package.json": '{"type": "module"}'}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    printed = node(tmp_path / "main.js")
    assert "a b,  c // d 3 4" in printed
    assert node(tmp_path / "joined.js") == printed


@needs_node
@pytest.mark.slow
@pytest.mark.skipif(not (ROOT / "node_modules/typescript").exists(), reason="needs `npm ci`")
def test_every_module_means_the_same_without_its_comments_and_every_bundle_parses():
    sources = {name: file.plain.decode() for name, file in assets.own().items() if ".js" in name}
    given = {
        "pairs": {name: [text, bundles.without_comments(text)] for name, text in sources.items()},
        "scripts": [assets.source(f"{assets.bundle_name(path)}.js") for path in PAGES],
    }
    assert node("--input-type=module", "-e", COMPARE, input=json.dumps(given), cwd=ROOT) == ""


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("export default 1;", "export default"),
        ("export let n = 1;", "export let"),
        ('import late from "./late.js";', "import late"),
        ('export * from "./late.js";', r"export \*"),
        ("const late = import(name);", r"import\(name"),
        ('import "./loop.js";\nexport const a = 1;', "each"),
        ('import { missing } from "./late.js";', "imports missing, which late.js lacks"),
    ],
)
def test_what_cannot_be_joined_is_an_error_that_names_it(source, named):
    with pytest.raises(bundles.BundleError, match=named):
        bundles.join_modules("main.js", (MODULES | {"main.js": source}).__getitem__)


def test_joined_styles_lose_only_the_spacing_that_means_nothing():
    first = '/* A note. */\n.a :is(.b, .c) > d {\n  content: ". ; }";\n  top: calc(1px + 2em);\n}\n'
    joined = bundles.join_styles([first, "@media (min-width: 4rem) and (hover) { e { top: 0; } }"])
    assert joined == (
        '.a :is(.b,.c)>d{content:". ; }";top:calc(1px + 2em)}'
        "@media (min-width:4rem) and (hover){e{top:0}}"
    )
