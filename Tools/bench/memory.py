"""The most memory that a running process has held."""

import re
import subprocess
import sys
from pathlib import Path

PEAK_NAME = "peak footprint" if sys.platform == "darwin" else "VmHWM"


def peak_memory(pid: int) -> float:
    """In bytes, without its child processes."""
    if sys.platform == "darwin":
        summary = subprocess.check_output(["vmmap", "--summary", str(pid)], text=True)
        [(amount, unit)] = re.findall(r"Physical footprint \(peak\):\s+([\d.]+)([KMG])", summary)
        return float(amount) * {"K": 2**10, "M": 2**20, "G": 2**30}[unit]
    [kibibytes] = re.findall(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    return float(kibibytes) * 2**10


def own_memory(pid: int) -> float | None:
    """In bytes, without what is mapped from files. Only Linux says."""
    if sys.platform == "darwin":
        return None
    [kibibytes] = re.findall(r"RssAnon:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    return float(kibibytes) * 2**10
