"""Fails if a manifest declares a dependency that its code never names.

rustc's own lint for this works on one target at a time, and so blames a binary for what only its
library uses.
"""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

unused, declared = [], set()
for manifest in ["Cargo.toml", "tools/fuzz/Cargo.toml"]:
    metadata = ["cargo", "metadata", "--format-version=1", "--no-deps", "--manifest-path", manifest]
    for package in json.loads(subprocess.check_output(metadata))["packages"]:
        folder = Path(package["manifest_path"]).parent
        for dependency in package["dependencies"]:
            declared.add(dependency["name"])
            files = {None: "src/**/*.rs", "build": "build.rs", "dev": "**/*.rs"}[dependency["kind"]]
            sources = [*folder.glob(files), *folder.glob("fuzz_targets/*.rs")]
            name = (dependency["rename"] or dependency["name"]).replace("-", "_")
            use = re.compile(rf"^(?!\s*//).*\b(use {name}\b|{name}::)", re.M)
            if not any(use.search(file.read_text()) for file in sources):
                unused.append(f"{package['name']} never uses {dependency['name']}")
shared = tomllib.loads(Path("Cargo.toml").read_text())["workspace"]["dependencies"]
unused += [f"no package of the workspace takes {name}" for name in shared if name not in declared]
sys.exit("\n".join(unused) or None)
