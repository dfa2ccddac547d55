"""Find Chromium, or install it: Debian's package where that is possible, else Playwright's."""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.harness import system_chromium


def main() -> None:
    if system_chromium():
        return
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    main()
