// `tsc --checkJs` on the page, without the exempt modules' errors.
// The tsc command can't leave those out: it checks every file that a checked one imports, excluded or not.
import { join, resolve } from "node:path";
import ts from "typescript";
import { EXEMPT, ROOT } from "./exempt.js";

const folder = join(ROOT, "scripts/page_checks");
const exempt = new Set(EXEMPT.map((path) => join(ROOT, path)));
const isChecked = (path) => !exempt.has(resolve(path));

const { config, error } = ts.readConfigFile(join(folder, "tsconfig.json"), ts.sys.readFile);
const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, folder);
const program = ts.createProgram(fileNames.filter(isChecked), options);
const problems = [
  ...(error ? [error] : errors),
  ...ts.getPreEmitDiagnostics(program).filter(({ file }) => !file || isChecked(file.fileName)),
];

const host = { getCanonicalFileName: (path) => path, getCurrentDirectory: () => ROOT, getNewLine: () => "\n" };
process.stdout.write(ts.formatDiagnostics(problems, host));
process.exitCode = problems.length ? 1 : 0;
