"""What goes wrong around everest-cli: it must say so, and leave no half-written file, changed file
or stray process."""

import os
import signal
import subprocess
import threading
import time
import unittest
from pathlib import Path

from project import BUILD, CLI, folder_with_examples, run, run_whole

S, R = "examples/published/s.aut", "examples/published/r.aut"
LOGIN = "examples/formats/login.dot"
ELECTION = "examples/programs/leader-election.mpil"
# A log is written step by step, to be of use after a crash.
LOGGER = ["test", LOGIN, "--command", f"everest-cli simulate {LOGIN}", "--quiescence", "5000",
          "--steps", "20", "--log", "out/steps.log"]
# Each writes the file or folder that ends it.
WRITERS = [
    ["ioco", S, R, "--junit", "out/result.xml"],
    ["ioco", S, R, "--csv", "out/result.csv"],
    ["ioco", S, R, "--html", "out/result.html"],
    ["convert", S, "out/model.aut"],
    ["convert", S, "out/model.dot"],
    ["convert", S, "out/model.svg"],
    ["convert", S, "out/model.png"],
    ["convert", S, "out/model.pdf"],
    ["compose", "examples/transmitter/transmitter.puml", "examples/transmitter/timer.puml",
     "--out", "out/whole.aut"],
    ["generate", S, "--out", "out/multigraph"],
    ["generate", LOGIN, "--method", "cover", "--out", "out/cover"],
    ["explore", ELECTION, "--out", "out/behaviour.aut"],
    ["explore", ELECTION, "--save", "out/faults"],
]
# Root may write anywhere, unless it gives that up.
AS_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def with_helper(name, script):
    """An environment in which the helper everest-NAME is `script`; $REAL is the real one."""
    helper = Path(f"core/helpers/{name}/everest-{name}").absolute()
    helper.parent.mkdir(parents=True, exist_ok=True)
    helper.write_text(f"#!/bin/sh\nREAL='{BUILD}/src/helpers/{name}/{helper.name}'\n{script}\n")
    helper.chmod(0o755)
    run("ln", "-sf", BUILD / "src/libeverest-private.so", "core")
    return {"LD_LIBRARY_PATH": str(helper.parents[2])}


class Faults(unittest.TestCase):
    def setUp(self):
        os.chdir(folder_with_examples())
        os.mkdir("out")

    def fails_to_write(self, wrapper, writers, cause):
        for arguments in writers:
            with self.subTest(arguments[-1]):
                before = contents("out")
                done = run_whole(*wrapper, CLI, *arguments, status=2)
                self.assertRegex(done.stderr, f"{arguments[-1]}.*{cause}")
                self.assertEqual(before, contents("out"))

    def test_a_full_disk_leaves_what_was_there(self):
        full = ["prlimit", "--fsize=40"]
        self.fails_to_write(full, WRITERS, "File too large")
        replacing = [arguments for arguments in WRITERS if "--save" not in arguments]
        for arguments in replacing:
            run(CLI, *arguments, status=[0, 1])
        self.fails_to_write(full, replacing, "File too large")

    def test_a_log_that_fills_the_disk_is_no_pass(self):
        self.assertIn("File too large", run("prlimit", "--fsize=40", CLI, *LOGGER, status=3))

    def test_a_read_only_folder(self):
        os.chmod("out", 0o555)
        self.fails_to_write(AS_USER, [*WRITERS, LOGGER], "Permission denied")

    def test_full_standard_output_is_no_success(self):
        for arguments in [["ioco", S, S], ["info", S, "--json"]]:
            done = run_whole("sh", "-c", '"$0" "$@" >/dev/full', CLI, *arguments, status=2)
            self.assertIn("No space left", done.stderr)

    def test_a_file_that_grows_or_shrinks_while_it_is_read(self):
        texts = {"m.aut": "des (0, 1, 1)\n(0, ?a, 0)\n", "m.dot": 'digraph { 0 -> 0 [label="?a"] }',
                 "m.puml": "@startuml\n[*] --> A\n@enduml\n"}
        for name, text in texts.items():
            for step in ["grow", "shrink"]:
                with self.subTest(name, step=step):
                    self.read_while_changing(Path(name), text + (" " * 99 + "\n") * 50_000, step)

    def read_while_changing(self, path, text, step):
        """Only blanks at the end come and go, so a reading that meets no change succeeds."""
        path.write_text(text)
        ended = threading.Event()

        def change():
            with path.open("ab", buffering=0) as stream:
                while not ended.wait(0.001):
                    if step == "grow":
                        stream.write(b" ")
                    else:
                        stream.truncate(path.stat().st_size - 1)

        writer = threading.Thread(target=change)
        writer.start()
        try:
            wait_until(lambda: "changed while it was read" in
                       run_whole(CLI, "info", path, status=[0, 2]).stderr)
        finally:
            ended.set()
            writer.join()

    def test_graphviz_killed_half_way(self):
        half = '"$REAL" "$@" | head -c 60; kill -KILL $$'
        for name, model in [("dot", LOGIN), ("picture", S)]:
            with self.subTest(name):
                done = run_whole(CLI, "convert", model, "out/m.svg", status=3,
                                 env=with_helper(name, half))
                self.assertIn("Graphviz failed", done.stdout)
                self.assertEqual({}, contents("out"))

    def test_a_report_keeps_its_verdict_when_graphviz_is_killed(self):
        run(CLI, "ioco", S, R, "--html", "out/r.html", status=1,
            env=with_helper("picture", "kill -KILL $$"))
        self.assertIn("Does not conform", Path("out/r.html").read_text())

    def interrupt(self, arguments, when, env=None):
        with subprocess.Popen([CLI, *arguments], env={**os.environ, **(env or {})},
                              stdout=subprocess.DEVNULL) as process:
            wait_until(when)
            process.send_signal(signal.SIGTERM)
            self.assertEqual(3, process.wait())
        self.assertEqual({}, contents("out"))

    def test_an_interrupt_ends_graphviz(self):
        for name, model in [("dot", LOGIN), ("picture", S)]:
            with self.subTest(name):
                pid = Path(f"{name}.pid")
                env = with_helper(name, f"echo $$ >new; mv new {pid}; exec sleep 300")
                self.interrupt(["convert", model, "out/m.svg"], pid.exists, env)
                self.assertRaises(ProcessLookupError, os.kill, int(pid.read_text()), 0)

    def test_an_interrupt_removes_half_a_suite(self):
        self.interrupt(["generate", S, "--max-states", "20", "--tests", "100000", "--out", "out/s"],
                       lambda: any(Path("out").glob("s/*/TPs/*")))


unittest.main()
