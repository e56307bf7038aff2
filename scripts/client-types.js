// Writes the client's declarations into its types/ folder, from its JSDoc. `npm pack` runs this:
// TypeScript does not read the JSDoc of an installed package.

import { copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";

const outDir = "types";
rmSync(outDir, { recursive: true, force: true });

const { diagnostics } = ts
  .createProgram(["index.js"], {
    allowJs: true,
    strict: true,
    skipLibCheck: true,
    noCheck: true, // `npm run lint` checks the types
    declaration: true,
    emitDeclarationOnly: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    types: [],
    outDir,
  })
  .emit();
for (const { messageText } of diagnostics) {
  console.error(ts.flattenDiagnosticMessageText(messageText, "\n"));
  process.exitCode = 1;
}

// The compiler does not copy the declarations that are not made from JavaScript.
for (const name of readdirSync(".", { recursive: true })) {
  if (!name.endsWith(".d.ts") || name.startsWith(outDir)) continue;
  mkdirSync(dirname(join(outDir, name)), { recursive: true });
  copyFileSync(name, join(outDir, name));
}
