"""Holds the folders of src/ to their one-way dependencies."""

import re
import unittest

from project import BUILD, SOURCE, run

CORE = ["base", "expression", "model", "automata", "parser", "verification", "generation",
        "sut", "execution", "learning", "concolic", "layout", "editing", "jobs", "report",
        "options"]
MAY_USE = {layer: CORE[:index] for index, layer in enumerate(CORE)} | {
    "drawing": CORE,
    "helpers": CORE + ["drawing"],
    "cli": CORE,
    "gui": CORE + ["drawing"],
}
# Libraries that only some folders may know of.
HOMES = {
    "gtk|gdk|adwaita": ["gui"],
    "cairo|pango": ["drawing", "helpers", "gui"],
    "z3|gvc|cgraph|graphviz": ["helpers"],
}
MOST_LINES = 500


def sources():
    found = sorted((SOURCE / "src").rglob("*.[ch]"))
    assert found
    return [(path.relative_to(SOURCE / "src"), path.read_text()) for path in found]


class Layers(unittest.TestCase):
    def test_a_folder_uses_only_those_before_it(self):
        self.assertEqual([], [
            f"{path} includes {header}" for path, text in sources()
            for header in re.findall(r'#\s*include ["<]([^">]+/[^">]+)', text)
            if header.split("/")[0] in [*MAY_USE, ".."]
            and header.split("/")[0] not in [path.parts[0], *MAY_USE[path.parts[0]]]])

    def test_libraries_stay_in_their_folders(self):
        self.assertEqual([], [
            f"{path} includes {found[1]}" for path, text in sources()
            for names, homes in HOMES.items()
            if (found := re.search(rf'#\s*include ["<]({names})', text))
            and path.parts[0] not in homes])

    def test_the_command_line_loads_none_of_them(self):
        self.assertNotRegex(run("ldd", BUILD / "src/everest-cli"), f"lib({'|'.join(HOMES)})")

    def test_the_core_never_prints_or_exits(self):
        imports = run("nm", "--dynamic", "--undefined-only", "--without-symbol-versions",
                      BUILD / "src/libeverest-private.so").split()
        self.assertIn("g_free", imports)
        self.assertEqual(set(), set(imports) & {"exit", "printf", "puts", "putchar", "perror",
                                                "stdout", "stderr", "g_print", "g_printerr"})

    def test_files_stay_short(self):
        self.assertEqual([], [str(path) for path, text in sources()
                              if text.count("\n") > MOST_LINES])

    def test_the_map_shows_every_folder_in_order(self):
        page = (SOURCE / "docs/architecture.md").read_text().split("## Beside")[0]
        rows = re.findall(r"^\| `(\w+)/` ", page, re.M)
        self.assertEqual(list(MAY_USE), rows)
        self.assertEqual(set(rows), {path.parts[0] for path, _ in sources()})


unittest.main()
