"""Installs the build below a scratch folder, and uses and validates what arrives there."""

import re
import shlex
import unittest

from project import BUILD, OPTIONS, SOURCE, needs, run, run_tests, scratch_folder

APP_ID = "org.everest_testing.Everest"
PREFIX = scratch_folder() / OPTIONS["prefix"].lstrip("/")
BIN, LIB, DATA, MAN, INCLUDE = (PREFIX / OPTIONS[f"{name}dir"]
                                for name in ["bin", "lib", "data", "man", "include"])
PUBLISHED = DATA / "everest/examples/published"
INSTALLED = {"LD_LIBRARY_PATH": f"{LIB}:{LIB}/everest", "PKG_CONFIG_PATH": str(LIB / "pkgconfig")}


def setUpModule():
    # `ninja uninstall` needs the log of the user's own installation.
    log = BUILD / "meson-logs/install-log.txt"
    kept = log.rename(log.with_suffix(".kept")) if log.exists() else None
    try:
        run("meson", "install", "-C", BUILD, "--no-rebuild",
            "--destdir", str(PREFIX).removesuffix(OPTIONS["prefix"]))
    finally:
        log.unlink(missing_ok=True)
        if kept:
            kept.rename(log)
    pc = LIB / "pkgconfig/everest.pc"
    pc.write_text(re.sub(r"^prefix=.*", f"prefix={PREFIX}", pc.read_text()))


def compile_with_library(*arguments):
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "everest", env=INSTALLED))
    run("cc", "-Wall", "-Werror", *arguments, *flags)


def complete(*words, cwd=None):
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _everest "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    return run("bash", "-c", script, DATA / "bash-completion/completions" / words[0], *words,
               cwd=cwd).split()


class Core(unittest.TestCase):
    def test_the_command_line_runs_the_published_example(self):
        output = run(BIN / "everest-cli", "ioco", "s.aut", "r.aut", status=1, cwd=PUBLISHED,
                     env=INSTALLED)
        self.assertIn("Does not conform", output)

    def test_the_library_example_builds_and_runs(self):
        program = scratch_folder() / "check"
        compile_with_library(DATA / "everest/examples/library/check.c", "-o", program)
        self.assertIn("After ?b",
                      run(program, "s.aut", "r.aut", status=1, cwd=PUBLISHED, env=INSTALLED))
        self.assertIn("Conforms", run(program, "s.aut", "q.aut", cwd=PUBLISHED, env=INSTALLED))

    def test_the_headers_compile_together(self):
        source = scratch_folder() / "all.c"
        source.write_text("".join(f"#include <{header.relative_to(INCLUDE / 'everest')}>\n"
                                  for header in sorted(INCLUDE.rglob("*.h"))))
        compile_with_library("-fsyntax-only", "-std=gnu11", '-DGETTEXT_PACKAGE="mine"', source)

    def test_exactly_the_declared_symbols_are_exported(self):
        def list_symbols(library):
            return set(run("nm", "--dynamic", "--defined-only", "-j", LIB / library).split())

        code = re.sub(r"/\*.*?\*/", "", "".join(path.read_text() for path in INCLUDE.rglob("*.h")),
                      flags=re.S)
        declared = list_symbols("everest/libeverest-private.so") & set(re.findall(r"\w+", code))
        self.assertEqual(declared, list_symbols("libeverest.so"))
        self.assertLessEqual({"everest_check", "everest_check_reporter"}, declared)
        self.assertNotIn("everest_sut_new", declared)

    def test_the_manual_page_and_completion_know_every_option(self):
        page = (MAN / "man1/everest-cli.1").read_text().replace("\\-", "-")
        sections = dict(re.findall(r"^\.SS everest-cli ([\w-]+)(.*?)(?=^\.S)", page, re.M | re.S))
        commands = {found.replace("_", "-") for source in (SOURCE / "src/cli").glob("*.c") for found in
                    re.findall(r"^const EverestCommand everest_(\w+)_command", source.read_text(), re.M)}
        self.assertEqual(commands, set(sections))
        self.assertEqual(commands | {"--help", "--version"}, set(complete("everest-cli", "")))
        for command in commands:
            options = set(re.findall(r"--[a-z-]+", run("everest-cli", command, "--help")))
            self.assertEqual(options, set(re.findall(r"--[a-z-]+", sections[command])))
            self.assertEqual(options, set(complete("everest-cli", command, "--")))

    def test_completion_offers_choices_and_leaves_files_to_bash(self):
        self.assertEqual(["torx"], complete("everest-cli", "test", "--protocol", "t"))
        self.assertEqual(["lines", "torx"], complete("everest-cli", "test", "--protocol", "="))
        self.assertEqual([], complete("everest-cli", "test", "--log", ""))
        self.assertEqual([], complete("everest-cli", "ioco", "s"))

    def test_completion_offers_projects(self) -> None:
        directory = scratch_folder()
        for name in ["lab.everest", "lab.aut"]:
            (directory / name).touch()
        self.assertEqual(["lab.everest"], complete("everest-cli", "project", "l", cwd=directory))
        self.assertEqual([], complete("everest-cli", "project", "--csv", "l", cwd=directory))

    @needs("mandoc")
    def test_manual_pages_are_valid(self):
        run("mandoc", "-T", "lint", "-W", "warning", *sorted(MAN.glob("man1/*")))


@unittest.skipUnless(OPTIONS["gui"], "the window is not built")
class Desktop(unittest.TestCase):
    desktop_file = DATA / f"applications/{APP_ID}.desktop"

    def test_the_window_starts(self):
        self.assertRegex(run(BIN / "everest", "--version", env=INSTALLED), r"^everest \d")

    @needs("desktop-file-validate")
    def test_the_desktop_file_is_valid(self):
        self.assertEqual("", run("desktop-file-validate", self.desktop_file))

    @needs("appstreamcli")
    def test_the_appstream_data_is_valid(self):
        run("appstreamcli", "validate", "--no-net", DATA / f"metainfo/{APP_ID}.metainfo.xml")

    def test_the_appstream_data_names_this_version(self):
        self.assertIn(f'<release version="{run("everest-cli", "--version").split()[1]}"',
                      (DATA / f"metainfo/{APP_ID}.metainfo.xml").read_text())

    def test_the_schema_and_the_icon_are_valid(self):
        self.assertTrue((DATA / "everest/gschemas.compiled").exists())
        run("glib-compile-schemas", "--strict", "--dry-run", DATA / "glib-2.0/schemas")
        run("xmllint", "--noout", DATA / f"icons/hicolor/scalable/apps/{APP_ID}.svg")

    @needs("update-mime-database")
    def test_every_type_of_ours_opens_in_the_window(self):
        run("update-mime-database", "-n", DATA / "mime")
        types = (DATA / "mime/types").read_text().split()
        self.assertIn("text/x-aldebaran:*.aut", (DATA / "mime/globs").read_text())
        self.assertIn("application/x-everest-project:*.everest", (DATA / "mime/globs").read_text())
        for name in types:
            self.assertIn(f"{name};", self.desktop_file.read_text())


run_tests()
