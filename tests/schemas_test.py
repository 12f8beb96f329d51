"""Holds the JSON Schemas against real scenarios and results. Usage: schemas_test.py LAGLAB"""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import yaml
from jsonschema import Draft7Validator

ROOT = Path(__file__).resolve().parent.parent
LAGLAB = Path(sys.argv[1]).resolve()
SCENARIOS = sorted(ROOT.glob("scenarios/**/*.yaml"))


def validator(name):
    schema = json.loads((ROOT / f"docs/schemas/{name}.schema.json").read_text())
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


SCENARIO = validator("scenario")
RESULT = validator("result")


class Schemas(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def laglab(self, *args):
        return subprocess.run([LAGLAB, *args], cwd=self.folder, capture_output=True, text=True)

    def loads(self, text):
        (self.folder / "s.yaml").write_text(text)
        return self.laglab("check", "s.yaml").returncode == 0

    def result_of(self, *args):
        outcome = self.laglab(*args, "--json", "-")
        self.assertIn(outcome.returncode, (0, 1), outcome.stderr)
        result = json.loads(outcome.stdout)
        RESULT.validate(result)
        for run in result["runs"]:
            SCENARIO.validate(run["settings"])
        return result

    def test_examples_and_their_effective_settings(self):
        self.laglab("init", "starter.yaml")
        self.assertTrue(SCENARIOS)
        for path in [*SCENARIOS, self.folder / "starter.yaml"]:
            with self.subTest(path.name):
                SCENARIO.validate(yaml.safe_load(path.read_text()))
                for variant in yaml.safe_load_all(self.laglab("check", path).stdout):
                    SCENARIO.validate(variant)

    def test_examples_in_the_manual(self):
        page = (ROOT / "docs/scenario.md").read_text()
        examples = [text for text in re.findall(r"```yaml\n(.*?)```", page, re.S) if text[0] != "#"]
        self.assertTrue(examples)
        for text in examples:
            with self.subTest(text):
                SCENARIO.validate(yaml.safe_load(text))

    def test_the_schema_and_the_loader_agree(self):
        for good, bad in [
            ("duration: 9s", "duraton: 9s"),
            ("game: arena", "game: chess"),
            ("network: {loss: 5%}", "network: {loss: 5}"),
            ("network: {up: {latency: 5 ms}}", "network: {up: {latency: 5kB}}"),
            ("network: 4g", "network: 9g"),
            ("netcode: {redundancy: 2}", "netcode: {redundancy: 0}"),
            ("clients: {script: [{for: 1s, jump: on}]}", "clients: {script: [{jump: on}]}"),
            ("gates: [{check: rtt.max < 1s}]", "gates: [{over: room}]"),
            ("matrix: {network.loss: [0, 5%]}", "matrix: {network.loss: 5%}"),
        ]:
            with self.subTest(good):
                self.assertTrue(self.loads(good))
                SCENARIO.validate(yaml.safe_load(good))
                self.assertFalse(self.loads(bad))
                self.assertFalse(SCENARIO.is_valid(yaml.safe_load(bad)))

    def test_results(self):
        (self.folder / "s.yaml").write_text(
            """
            duration: 4s
            events: {at: 3s, for: 200ms, network: {loss: 100%}}
            clients: [{script: roam}, {network: {loss: 100%}}]
            gates: rtt.max < 1s
            """
        )
        run = self.result_of("run", "s.yaml")["runs"][0]
        self.assertTrue(run["divergences"] and run["gates"] and run["detail"]["faults"])
        self.assertIn("shard", self.result_of("run", "s.yaml", "--shard", "1/2"))

        self.laglab("run", "s.yaml", "--json", "a.json")
        self.laglab("run", "s.yaml", "--json", "b.json")
        merged = self.result_of("report", "a.json", "b.json")
        self.assertIn("source", merged["runs"][0])
        merged["runs"][0]["seed"] = 1
        self.assertFalse(RESULT.is_valid(merged))

    def test_comparisons_baselines_and_limits(self):
        (self.folder / "s.yaml").write_text("{duration: 4s, clients: 2, network: {latency: 20ms}}")
        # Two seeds bound no interval, and without prediction one side has no samples of its error.
        for axis, seeds in [("network.latency=20ms,60ms", "10"), ("netcode.prediction=on,off", "2")]:
            result = self.result_of("compare", "s.yaml", "--vary", axis, "--seeds", seeds)
            self.assertTrue(result["contrasts"][0]["metrics"])

        self.laglab("run", "s.yaml", "--save-baseline", "base.json")
        RESULT.validate(json.loads((self.folder / "base.json").read_text()))
        RESULT.validate(json.loads((ROOT / "reports/baseline.json").read_text()))
        for change in ["network.latency=60ms", "netcode.prediction=off"]:
            result = self.result_of("run", "s.yaml", "--baseline", "base.json", "--set", change)
            self.assertTrue(result["baseline"]["regressions"] and result["baseline"]["mismatches"])

        gate = "gates=[rtt.mean < 100ms]"
        result = self.result_of("limit", "s.yaml", "--vary", "network.latency=0..90ms", "--set", gate)
        self.assertEqual({run["passed"] for run in result["runs"]}, {True, False})


unittest.main(argv=sys.argv[:1])
