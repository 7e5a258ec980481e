"""The time and memory of a command, as a whole process."""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    peak_mb: float
    processor_seconds: float  # with those of the servers that it started and stopped


def measure_process(command: list[str]) -> Cost:
    # A child's peak memory starts at its parent's, so this file, which is small, stands in between.
    answer = subprocess.check_output([sys.executable, "-m", "benchmarks.process_cost", *command], cwd=ROOT)
    return Cost(*json.loads(answer))


if __name__ == "__main__":
    start = time.perf_counter()
    status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
    seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    print(json.dumps(Cost(seconds, used.ru_maxrss * MAXRSS_BYTES / 1e6, used.ru_utime + used.ru_stime)))
    sys.exit(status)
