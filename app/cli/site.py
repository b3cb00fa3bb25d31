"""`site`."""

from __future__ import annotations

import json
from argparse import Namespace

from app.cli.main import Mistake
from app.web.standalone.builder.parts import SiteError
from app.web.standalone.builder.site import LIST, build


def site(options: Namespace) -> None:
    if options.source and not options.source.startswith(("https://", "http://")):
        raise Mistake(f"--source takes the address of the source code, starting with https://, not '{options.source}'")
    try:
        files = build(options.folder, options.source or "")
    except SiteError as error:
        raise Mistake(error) from error
    version, size = json.loads(files[LIST])["version"], sum(map(len, files.values()))
    if options.json:
        print(json.dumps({"folder": str(options.folder), "version": version, "files": len(files), "bytes": size}))
    else:
        print(f"Version {version} is in {options.folder}: {len(files)} files, {size / 1e6:.0f} MB.")
        print("Publish the folder on any static host with HTTPS, and open its address on the phone.")
