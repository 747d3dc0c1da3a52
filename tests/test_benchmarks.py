"""The benchmarks use the program's insides and the tests' helpers, so a renaming can break them."""

import subprocess
import sys

IMPORT_ALL = """
import benchmarks, importlib, pkgutil
for module in pkgutil.walk_packages(benchmarks.__path__, "benchmarks."):
    importlib.import_module(module.name)
    print(module.name)
with benchmarks.operations.meter.Meter().installed():
    pass
"""


def test_every_benchmark_can_be_imported_and_the_meter_installed(pytestconfig):
    command = [sys.executable, "-c", IMPORT_ALL]
    run = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)

    assert run.returncode == 0, run.stderr
    assert "benchmarks.operations.history" in run.stdout.split()
