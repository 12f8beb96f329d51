"""Holds the manual, the help pages and what is generated from them against the program.

Usage: manual_test.py LAGLAB
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAGLAB = Path(sys.argv[1]).resolve()
PAGES = {path: path.read_text() for path in [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```\n", re.S | re.M)
# A command ends with its line, a comment, a shell operator or the end of a code span.
CALL = re.compile(r"""(?:^|[\s/'(])(?:laglab|dev(?= run)) +((?:[^\n#|&;>)']|'[^'\n]*')+)""", re.M)


def laglab(*args, folder=ROOT):
    return subprocess.run([LAGLAB, *args], cwd=folder, capture_output=True, text=True)


HELP = {"": laglab("--help").stdout}
COMMANDS = re.findall(r"^  ([a-z]+)  ", HELP[""], re.M)
HELP.update({command: laglab(command, "--help").stdout for command in COMMANDS})
OPTIONS = {name: set(re.findall(r"^  (?:-h,)?(--[\w-]+)", page, re.M)) for name, page in HELP.items()}


def blocks(*languages):
    """Each fenced block in one of these languages, with its page."""
    found = [(path, code) for path, page in PAGES.items()
             for language, code in FENCE.findall(page) if language in languages]
    assert found, languages
    return found


def spans(page):
    return [span.replace("\n", " ") for span in re.findall(r"`([^`]+)`", FENCE.sub("", page))]


def calls(code):
    return [call.split() for call in CALL.findall(code.replace("\\\n", " ")) if call.split()]


def unknown_words(words):
    """The command or options, among a call's words, that the program lacks."""
    command = "" if words[0].startswith("-") else words[0]
    if command not in OPTIONS:
        return [] if command.isupper() else [command]
    return [word for word in words if word.startswith("--") and word not in OPTIONS[command]]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = (page.parent / name).resolve() if name else page
    return target.exists() and (not anchor or anchor in anchors(target.read_text()))


class Manual(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_the_checks_can_fail(self):
        self.assertEqual(unknown_words(*calls("./dev run a --set 'b=[c > 1]' --sed 2 # --x")), ["--sed"])
        self.assertEqual(unknown_words(*calls("build/laglab rnu a")), ["rnu"])
        self.assertFalse(leads_somewhere(ROOT / "README.md", "docs/scenario.md#no-such-heading"))
        self.assertFalse(leads_somewhere(ROOT / "README.md", "docs/no-such-page.md"))

    def test_links_resolve(self):
        for path, page in PAGES.items():
            for link in re.findall(r"\]\((?!https?:)([^)]+)\)", FENCE.sub("", page)):
                with self.subTest(page=path.name, link=link):
                    self.assertTrue(leads_somewhere(path, link))

    def test_the_readme_lists_every_page(self):
        for path in ROOT.glob("docs/*.md"):
            self.assertTrue(f"](docs/{path.name})" in PAGES[ROOT / "README.md"], path.name)

    def test_commands_and_options_exist(self):
        code = [(path.name, code) for path, code in blocks("sh", "console", "yaml")]
        code += [(path.name, span) for path, page in PAGES.items() for span in spans(page)]
        code += [(name, re.split("Examples?:", page)[1]) for name, page in HELP.items()]
        for place, text in code:
            # In YAML and pasted output, the program's name is also a word of prose.
            for words in calls(re.sub(r"^# .*", "", text, flags=re.M)):
                with self.subTest(place=place, call=words):
                    self.assertEqual(unknown_words(words), [])

    def test_options_named_alone_exist(self):
        known = set().union(*OPTIONS.values())
        for path, page in PAGES.items():
            # These two are about other programs' options.
            if path.name in ("benchmarks.md", "ci.md"):
                continue
            for span in spans(page):
                if span.startswith("--"):
                    with self.subTest(page=path.name):
                        self.assertIn(span.split()[0], known)

    def test_named_scenarios_exist(self):
        for path, page in PAGES.items():
            for name in re.findall(r"\bscenarios/[\w/-]+\.yaml", page):
                self.assertTrue((ROOT / name).exists(), f"{path.name}: {name}")

    def test_scenarios_load(self):
        (self.folder / "logs").mkdir()
        (self.folder / "logs/ping.txt").write_text(
            "".join(f"64 bytes from a: icmp_seq={n} ttl=9 time=30 ms\n" for n in range(1, 9)))
        for name in ["lte.up", "lte.down"]:
            (self.folder / name).write_text("".join(f"{n}\n" for n in range(10, 30000, 10)))
        for path, code in blocks("yaml"):
            if re.search(r"^jobs:|\A# yaml-language-server", code, re.M):
                continue
            with self.subTest(page=path.name, scenario=code):
                (self.folder / "s.yaml").write_text(code)
                outcome = laglab("check", "s.yaml", folder=self.folder)
                if re.search(r"\b(plugin|command):", code):
                    self.assertIn("--allow-code", outcome.stderr)
                else:
                    self.assertEqual(outcome.returncode, 0, outcome.stderr)

    def test_pasted_output_is_current(self):
        """A `console` block is one command and all that it prints."""
        for path, code in blocks("console"):
            command = code.splitlines()[0]
            output = laglab(*shlex.split(command)[2:]).stdout.replace(str(LAGLAB), "laglab")
            with self.subTest(page=path.name, command=command):
                self.assertTrue(output)
                if os.environ.get("LAGLAB_UPDATE_DOCS"):
                    path.write_text(path.read_text().replace(code, f"{command}\n{output}"))
                else:
                    self.assertEqual(code, f"{command}\n{output}", "LAGLAB_UPDATE_DOCS=1 renews it")

    def test_the_first_netcode_passes_and_is_caught(self):
        page = dict(reversed(FENCE.findall(PAGES[ROOT / "docs/your-netcode.md"].split("tiny.py`")[1])))
        (self.folder / "tiny.py").write_text(page["python"])
        (self.folder / "tiny.yaml").write_text(page["yaml"])
        runs = [laglab(*words, folder=self.folder) for words in calls(page["sh"])]
        self.assertEqual([run.returncode for run in runs], [0, 1], runs[0].stderr)

    def test_each_help_page_has_an_example_of_its_command(self):
        self.assertIn("run", COMMANDS)
        for command in COMMANDS:
            examples = calls(re.split("Examples?:", HELP[command])[1])
            self.assertIn(command, [words[0] for words in examples])

    def test_the_man_page_has_every_option(self):
        sections = laglab("generate", "man").stdout.replace("\\-", "-").split(".SS laglab ")[1:]
        self.assertEqual([section.split()[0] for section in sections], COMMANDS)
        for command, section in zip(COMMANDS, sections):
            options = set(re.findall(r"\\fB\\&(--[\w-]+)", section))
            self.assertEqual(options | {"--help"}, OPTIONS[command])

    def test_bash_completes(self):
        def offered(*words):
            script = laglab("generate", "bash").stdout + """
                COMP_WORDS=(laglab "$@") COMP_CWORD=$#
                _laglab laglab "${@: -1}"
                echo "${COMPREPLY[@]}"
            """
            return subprocess.check_output(["bash", "-c", script, "bash", *words], text=True).split()

        self.assertEqual(offered(""), COMMANDS)
        self.assertEqual(offered("list", "m"), ["metrics"])
        self.assertEqual(offered("run", "scen"), [], "file names are left to bash")
        for command in COMMANDS:
            self.assertEqual(set(offered(command, "--")), OPTIONS[command])


os.environ.pop("LAGLAB_ALLOW_CODE", None)
unittest.main(argv=sys.argv[:1])
