"""The catalogues are valid and complete, they are used, and they leave machine output alone."""

import os
import unittest
from pathlib import Path

from project import CLI, SOURCE, folder_with_examples, run, run_whole, scratch_folder

LANGUAGES = (SOURCE / "po/LINGUAS").read_text().split()
S, R = "examples/published/s.aut", "examples/published/r.aut"
LOGIN, HASTY = "examples/formats/login.dot", "examples/formats/login-hasty.dot"
PARTS = "examples/transmitter/cancelling-transmitter.puml examples/transmitter/cancellable-timer.puml"
TABLES = "--junit out/r.xml --csv out/r.csv"
# What these print is machine output too.
JSON_COMMANDS = [
    f"info {S}",
    "info missing.aut",
    f"info {S} --no-such-option",
    f"info {S} --timeout 0",
    f"ioco {S} {R} missing.aut",
    f"lang {S} {R} --desirable (a|b)*ax",
    f"diff {S} {R}",
    f"generate {S} --out out/multigraph",
    f"generate {LOGIN} --method complete --out out/complete",
    f"run out/multigraph {R}",
    f"score {LOGIN} out/complete",
    f"convert {S} out/reduced.aut --reduce suspension",
    f"compose {PARTS} --out out/whole.aut",
    "explore examples/programs/leader-election.mpil",
]
FILE_COMMANDS = [
    f"ioco {S} {R} missing.aut {TABLES}",
    f"generate {S} --out out/multigraph",
    f"generate {LOGIN} --method complete --out out/complete",
    f"run out/complete {HASTY} {TABLES}",
    "generate examples/purposes/drinks.aut --method purpose --out out/tea "
    "--purpose examples/purposes/get-tea.aut",
    f"compose {PARTS} --out out/whole.dot",
    f"convert {LOGIN} out/login.aut",
    "explore examples/programs/leader-election.mpil --save out/faults --out out/election.aut",
]


def setUpModule():
    # A real locale, with its decimal comma, whichever the machine has.
    os.environ["LOCPATH"] = str(scratch_folder())
    run("localedef", "-i", "pt_BR", "-f", "UTF-8", f"{os.environ['LOCPATH']}/pt_BR.UTF-8")


def outputs(commands, locale):
    folder = folder_with_examples()
    (folder / "out").mkdir()
    printed = {line: run(CLI, *line.split(), status=[0, 1, 2], cwd=folder, env={"LC_ALL": locale})
               for line in commands}
    files = {path.relative_to(folder): path.read_text()
             for path in (folder / "out").rglob("*") if path.is_file()}
    return printed, files


class Translation(unittest.TestCase):
    maxDiff = 3000

    def test_catalogues_are_valid(self):
        for language in LANGUAGES:
            run("msgfmt", "--check", "-o", os.devnull, SOURCE / f"po/{language}.po")

    def test_catalogues_are_complete(self):
        """If not: run ./dev translate, and fill in what it leaves empty or fuzzy."""
        template = scratch_folder() / "everest.pot"
        template.write_text(run(SOURCE / "po/extract"))
        self.assertIn('msgid "Does not conform"', template.read_text())
        for language in LANGUAGES:
            run("msgcmp", "--no-fuzzy-matching", SOURCE / f"po/{language}.po", template)

    def test_people_read_portuguese(self):
        portuguese = {"env": {"LC_ALL": "pt_BR.UTF-8"}, "cwd": SOURCE}
        self.assertIn("Não está em conformidade. Após ?b",
                      run(CLI, "ioco", S, R, status=1, **portuguese))
        self.assertIn("não foi possível ler",
                      run_whole(CLI, "info", "missing.aut", status=2, **portuguese).stderr)

    def test_json_is_the_same_in_portuguese(self):
        commands = [line + " --json" for line in JSON_COMMANDS]
        english, portuguese = (outputs(commands, name)[0] for name in ["C", "pt_BR.UTF-8"])
        for line in commands:
            with self.subTest(line):
                self.assertEqual(english[line], portuguese[line])

    def test_saved_files_are_the_same_in_portuguese(self):
        english, portuguese = (outputs(FILE_COMMANDS, name)[1] for name in ["C", "pt_BR.UTF-8"])
        self.assertIn(Path("out/r.csv"), english)
        self.assertEqual(english, portuguese)


unittest.main()
