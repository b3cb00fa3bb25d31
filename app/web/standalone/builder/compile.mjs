// Compiles the Python files in sources.zip to compiled.zip, with the same Python that the browser will run.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const python = await loadPyodide();
python.FS.writeFile("/sources.zip", readFileSync("sources.zip"));
python.runPython(`
import importlib.util, marshal, zipfile

header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # by a hash, which is never checked
with zipfile.ZipFile("/sources.zip") as sources, zipfile.ZipFile("/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        code = compile(sources.read(name), name.split("/", 1)[1], "exec", dont_inherit=True)
        compiled.writestr(name, header + marshal.dumps(code))
`);
writeFileSync("compiled.zip", python.FS.readFile("/compiled.zip"));
