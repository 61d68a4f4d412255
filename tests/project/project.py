"""What the tests in this folder share."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(os.environ["EVEREST_SOURCE_DIR"])
BUILD = Path(os.environ["EVEREST_BUILD_DIR"])
CLI = BUILD / "src/everest-cli"
OPTIONS = {option["name"]: option["value"]
           for option in json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())}


def needs(tool):
    return unittest.skipUnless(shutil.which(tool), f"{tool} is missing: see ./dev test-tools")


def run_tests():
    """As unittest.main(), but Meson shows the test as skipped if a tool was missing."""
    result = unittest.main(exit=False, verbosity=2).result
    if not result.wasSuccessful():
        sys.exit(1)
    sys.exit(77 if any("is missing" in reason for _, reason in result.skipped) else 0)


def run_whole(*command, status=0, cwd=None, env=None):
    """Runs a command, with everest-cli on its PATH. `status` may be a list of those allowed."""
    path = f"{CLI.parent}:{os.environ['PATH']}"
    done = subprocess.run(command, cwd=cwd, env={**os.environ, "PATH": path, **(env or {})},
                          stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                          timeout=300, check=False)
    allowed = status if isinstance(status, list) else [status]
    if done.returncode not in allowed or "Sanitizer" in done.stderr:
        raise AssertionError(f"{str(command)[:500]} ended with {done.returncode}, not {status}:\n"
                             f"{done.stdout[-1500:]}\n{done.stderr[:3000]}")
    return done


def run(*command, **options):
    return run_whole(*command, **options).stdout


def scratch_folder():
    """An empty folder, removed when the tests end."""
    folder = tempfile.mkdtemp(prefix="everest-")
    unittest.addModuleCleanup(shutil.rmtree, folder)
    return Path(folder)


def folder_with_examples():
    folder = scratch_folder()
    shutil.copytree(SOURCE / "examples", folder / "examples")
    return folder
