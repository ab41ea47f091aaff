"""Zips the add-on with a wheel of Senrin, for Blender's Install from Disk.

python package.py WHEEL ZIP
"""

import argparse
import json
import tempfile
import zipfile
from pathlib import Path

ADDON = Path(__file__).parent / "addon"
MANIFEST = "blender_manifest.toml"


def package(wheel: Path, archive: Path) -> None:
    version, place = wheel.name.split("-")[1], f"wheels/{wheel.name}"
    # TOML reads a JSON string as the same text.
    more = f"version = {json.dumps(version)}\nwheels = [{json.dumps('./' + place)}]\n"
    with tempfile.TemporaryDirectory(dir=archive.parent) as staging:
        unfinished = Path(staging, archive.name)
        with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED) as out:
            out.writestr(MANIFEST, (ADDON / MANIFEST).read_text(encoding="utf-8") + more)
            out.write(wheel, place)
            for source in sorted(ADDON.glob("*.py")):
                out.write(source, source.name)
        unfinished.replace(archive)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Zips the Blender add-on with a wheel of Senrin.")
    parser.add_argument("wheel", type=Path)
    parser.add_argument("zip", type=Path)
    arguments = parser.parse_args()
    if not arguments.wheel.is_file() or not arguments.wheel.match("senrin-*-*.whl"):
        parser.error(f"{arguments.wheel} is not a wheel of Senrin")
    package(arguments.wheel, arguments.zip)
