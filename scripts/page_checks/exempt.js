// The files that neither check looks at, as paths from the repository's root.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const EXEMPT = readFileSync(new URL("exempt.txt", import.meta.url), "utf8")
  .split(/\r?\n/)
  .filter((line) => line && !line.startsWith("#"));

// A name left behind would exempt the next file to take it.
const gone = EXEMPT.filter((path) => !existsSync(join(ROOT, path)));
if (gone.length) throw new Error(`Remove from exempt.txt what no longer exists: ${gone.join(", ")}`);
