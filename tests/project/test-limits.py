"""Tries the limits of docs/limits.md, with the figures that it states, under a cap on memory and on
processor time: at the limit, just past it, and far past it."""

import os
import re
import unittest
from pathlib import Path

from project import CLI, OPTIONS, SOURCE, folder_with_examples, run_whole

# A sanitizer reserves terabytes of addresses.
CAP = ["prlimit", "--cpu=20", "--as=2000000000"] if OPTIONS["b_sanitize"] == "none" else []
S, R = "examples/published/s.aut", "examples/published/r.aut"
LOGIN = "examples/formats/login.dot"


def stated(what):
    page = (SOURCE / "docs/limits.md").read_text()
    figure, unit = re.search(rf"^\| {re.escape(what)}[^|]* \| ([\d,]+)( MiB)?", page, re.M).groups()
    return int(figure.replace(",", "")) << (20 if unit else 0)


def file(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def sparse_file(name, size):
    os.truncate(file(name, ""), size)
    return name


def cli(*arguments, status):
    return run_whole(*CAP, CLI, *map(str, arguments), status=status)


def nested(item, depth):
    return "(" * (depth - 1) + item + ")" * (depth - 1)


def expression(text):
    return ["lang", S, R, "--desirable", text]


def program(text):
    return ["explore", file("p.mpil", text)]


def lotos(behaviour):
    return ["info", file("m.lotos", f"specification S [a] : noexit behaviour {behaviour} endspec")]


def mealy_ring(states, inputs=1):
    """Minimal, since only one state answers differently."""
    return file("ring.dot", "digraph {\n__start0 -> 0\n" + "".join(
        f'{state} -> {(state + 1) % states} [label="i{number}/o{int(state == 0)}"]\n'
        for state in range(states) for number in range(inputs)) + "}")


def chart(depth):
    return file("m.puml", "@startuml\n" + "".join(
        f"[*] --> S{level}\nstate S{level} {{\n" for level in range(depth - 1))
        + "[*] --> Leaf\n" + "}\n" * (depth - 1) + "@enduml\n")


def components(count):
    return [file(f"parts/c{i}.aut", f"des (0, 1, 1)\n(0, ?a{i}, 0)\n") for i in range(count)]


def suite_with_line(line):
    cli("generate", LOGIN, "--method", "cover", "--out", f"suite{len(line)}", status=0)
    file(f"suite{len(line)}/suite.jsonl", line + "\n")
    return f"suite{len(line)}"


class Limits(unittest.TestCase):
    def refused(self, what, command, message, sizes):
        for size in sizes:
            with self.subTest(what, size=size):
                done = cli(*command(size), status=2)
                self.assertIn(message, done.stderr)
                self.assertEqual("", done.stdout)

    def bounds(self, what, command, message, far=100, at_limit=True):
        """`command` gives the arguments for an input of a given size."""
        limit = stated(what)
        if at_limit:
            with self.subTest(what, size=limit):
                cli(*command(limit), status=[0, 1])
        self.refused(what, command, message, [limit + 1, int(limit * far)])

    def test_aut(self):
        self.bounds("a line of an `.aut` file", lambda size: [
            "info", file("m.aut", "des (0, 1, 1)\n" + "(0, ?a, 0)".ljust(size - 1) + "\n")],
            "line is longer than", far=3)

        def late_header(count):
            return ["info", file("m.aut", "\n" * count + "des (0, 1, 1)\n(0, ?a, 0)\n")]

        lines = stated("lines above an `.aut` header")
        cli(*late_header(lines - 1), status=0)
        self.refused("lines above a header", late_header, "header", [2 * lines, 100 * lines])

    def test_files(self):
        for command, name in [("info", "m.dot"), ("info", "m.puml"), ("info", "m.lotos"),
                              ("explore", "p.mpil")]:
            self.bounds("any file but", lambda size: [command, sparse_file(name, size)],
                        "larger than", at_limit=False)
        self.bounds("an expression in an `.io` file", lambda size: [
            "info", "examples/formats/buffer.aut", "--io",
            file("m.io", f'input\n"put.*"\n"{"x" * (size - 2)}"\n')], "longer than")

    def test_nesting_of_models(self):
        self.bounds("nesting of a statechart", lambda depth: ["info", chart(depth)], "nested", far=1000)
        self.bounds("nesting of an ignored JSON value", lambda depth: ["info", file(
            "m.json", f'{{"x": {"[" * depth}{"]" * depth}, '
            '"models": [{"startElementId": "v", "vertices": [{"id": "v"}]}]}')], "nested", far=1000)
        self.bounds("nesting in LOTOS", lambda depth: lotos(nested("stop", depth)),
                    "nested", far=1000)

    def test_data_in_charts(self):
        def chart_with(text):
            return ["info", file("m.puml", f"[*] --> A\n{text}\n")]
        self.bounds("depth of an expression in a statechart",
                    lambda depth: chart_with(f"'@var x = {nested('1', depth)}"), "nested")
        self.bounds("capacity of a list", lambda size: chart_with(f"'@var q: list<bool, {size}>"),
                    "capacity")
        self.bounds("capacity of a buffer", lambda size: [
            "compose", file("a.aut", "des (0, 1, 1)\n(0, !x, 0)\n"),
            file("b.aut", "des (0, 1, 1)\n(0, ?x, 0)\n"), f"--buffer=x={size}"], "not a buffer")
        count = stated("combinations of one label")
        cli(*chart_with(f"A --> A : set(v: 1..{count})"), status=0)
        done = cli(*chart_with(f"A --> A : set(v: 0..{count})"), status=3)
        self.assertIn("too many values", done.stdout + done.stderr)

    def test_charts_as_lotos(self):
        def chain(states):
            return ["convert", file("m.puml", "[*] --> S0\n" + "".join(
                f"S{state - 1} --> S{state} : e\n" for state in range(1, states))), "m.lotos"]
        self.bounds("states of a chart that is written", chain, "too many", far=2)

    def test_components(self):
        self.bounds("components of a", lambda count: [
            "compose", *components(count), "--out", "whole.aut"], "components can be", far=4)

    def test_expressions(self):
        self.bounds("length of an expression", lambda size: expression("a".ljust(size)), "bytes",
                    far=1.9)
        self.bounds("nesting of an expression",
                    lambda depth: expression(nested("a", depth)), "may nest")
        self.bounds("count of a repeat", lambda count: expression(f"a{{{count}}}"), "repeat", far=1e20)
        self.bounds("test cases that are listed", lambda count: ["ioco", S, S, "--tests", count],
                    "1,000,000")
        self.bounds("changes that `diff` lists", lambda count: ["diff", S, R, "--changes", count],
                    "100,000")

    def test_suites(self):
        self.bounds("test purposes saved", lambda count: [
            "generate", S, "--max-states", 20, "--tests", count, "--out", "suite"], "limit is",
            at_limit=False)
        complete = ["generate", "--method", "complete", "--dry-run", "--extra-states"]
        self.bounds("states for the method", lambda states: [*complete, 0, mealy_ring(states)],
                    "when minimised", far=4)
        self.bounds("extra states", lambda extra: [*complete, extra, mealy_ring(2)], "16")
        self.bounds("states × inputs", lambda size: [
            *complete, 1, mealy_ring(-(-size // 100 ** 2), 100)], "too large", far=2, at_limit=False)
        self.bounds("nesting in a line of", lambda depth: [
            "run", suite_with_line("[" * depth + "]" * depth), LOGIN], "suite.jsonl:1", far=1e5,
            at_limit=False)
        cli("generate", S, "--max-states", 40, "--tests", 0, "--out", "huge", status=0)
        self.bounds("tests run one by one", lambda count: ["run", "huge", R, "--tests", count],
                    "one by one", far=2, at_limit=False)
        cli("generate", LOGIN, "--method", "cover", "--out", "cover", status=0)
        self.bounds("mutants", lambda count: ["score", LOGIN, "cover", "--mutants", count], "--mutants")

    def test_depth(self):
        cover = ["generate", "--method", "cover", "--dry-run", "--depth"]
        self.bounds("depth of `cover`", lambda depth: [*cover, depth, S], "--depth")
        self.assertLess(stated("sequences of transitions"), 100 ** 4)
        self.assertIn("lower the depth", cli(*cover, 4, mealy_ring(1, 100), status=2).stderr)

    def test_logs(self):
        self.bounds("a line of a log", lambda size: [
            "check-log", S, file("a.log", "?a".ljust(size) + "\n!x\n")], "longer than", far=20)

    def test_known_faults(self):
        self.bounds("faults in a file of known faults", lambda count: [
            "test", S, S, "--known-faults", file("known.jsonl", '{"everest_known_faults": 1}\n' + "".join(
                f'{{"trace": ["?{number}"], "observed": []}}\n' for number in range(count)))], "at most", far=10)

    def test_purposes(self):
        def aim(size):
            purpose = f'des (0, 2, 2)\n(0, "{"!tea|".ljust(size, "x")}", 1)\n(1, ACCEPT, 1)\n'
            return ["generate", "examples/purposes/drinks.aut", "--method", "purpose", "--dry-run",
                    "--purpose", file("purpose.aut", purpose)]

        self.bounds("an expression in a test purpose", aim, "too large")

    def test_a_long_string_in_dot(self):
        def model(size):
            return ["info", file("m.dot", f'digraph {{ 0 -> 0 [label="?{"a" * size}"] }}')]

        cli(*model(16_000), status=0)
        cli(*model(10_000_000), status=[0, 2])  # later versions of Graphviz have no limit

    def test_live_programs(self):
        live = ["test", LOGIN, "--command", f"everest-cli simulate {LOGIN}", "--steps", 1]
        self.bounds("copies of the program", lambda jobs: [*live, "--jobs", jobs], "--jobs",
                    at_limit=False)
        endless_line = "head -c 100000000 /dev/zero | tr '\\0' x"
        cli("test", LOGIN, "--command", endless_line, "--quiescence", 60000, "--shorten", 0, status=1)
        self.bounds("a wait", lambda wait: [*live, "--startup", wait], "--startup", at_limit=False)

    def test_learning(self):
        limit = stated("outputs for one input of `learn`")
        for count, message in (limit, "inputs plus resets"), (limit + 1, "without a pause"):
            steps = "".join(f'({i + 1},"!x",{(i + 2) % (count + 1)})\n' for i in range(count))
            model = file("reply.aut", f'des (0,{count + 1},{count + 1})\n(0,"?a",1)\n{steps}')
            self.assertIn(message, str(cli("learn", model, "--max-cost", 3, status=3)))

    def test_mappings(self):
        def console(text):
            return ["console", "--command", "cat", "--quiescence", 1, "--map", file("m.ini", text), ">"]

        self.bounds("length of a mapping", lambda size: console("[inputs]\nx=y".ljust(size)), "at most", far=20)
        self.bounds("values in a key", lambda count: console(
            "[inputs]\nx(" + ",".join(f"${{v{i}}}" for i in range(count)) + ")=x"), "at most")
        self.bounds("connections of a mapping", lambda count: console(
            "[inputs]\n" + "".join(f"c{i}.x=x\n" for i in range(count))), "at most")

    def test_message_passing_programs(self):
        self.bounds("length of a program",
                    lambda size: program("process p { x = 1; }".ljust(size)), "long", far=20)
        self.bounds("processes", lambda count: program(f"process p[{count}] {{ x = 1; }}"),
                    "processes", far=1e9)
        for nest in [lambda depth: f"x = {nested('1', depth - 1)};",
                     lambda depth: "x = 1" + " + 1" * depth + ";",
                     lambda depth: "if (1) {" * (depth - 1) + "}" * (depth - 1)]:
            self.bounds("nesting of blocks", lambda depth: program(f"process p {{ {nest(depth)} }}"),
                        "nested", far=400)

    def test_endless_work_is_undecided(self):
        endless = file("m.lotos", "specification S [a] : noexit behaviour P [a] where process P [a] "
                                  ": noexit := a; (P [a] ||| P [a]) endproc endspec")
        for limit in [["--timeout", 0.5], ["--max-memory", "100M"]]:
            with self.subTest(limit[0]):
                self.assertIn("limit", cli("info", endless, *limit, status=3).stdout)
        cli(*program("process p { while (1) { } }"), status=3)


os.chdir(folder_with_examples())
unittest.main()
