"""The `gd-lab` command."""

import sys
from pathlib import Path

from streamlit.web import cli

USAGE = """Usage: gd-lab [--classroom] [Streamlit's flags, such as --server.port 8600]

Runs Gradient Descent Lab for this computer only.
With --classroom, anyone on the same network can open it."""


def streamlit_arguments(given: list[str]) -> list[str]:
    installed = Path(__file__).parent / "site" / "app.py"
    app = installed if installed.exists() else Path(__file__).parent.parent / "app.py"
    address = "0.0.0.0" if "--classroom" in given else "127.0.0.1"
    return [
        "run",
        str(app),
        f"--server.address={address}",
        # When headless, Streamlit asks an outside service for this computer's public address.
        "--server.headless=false",
        "--server.showEmailPrompt=false",
        "--server.fileWatcherType=none",
        "--browser.gatherUsageStats=false",
        *(argument for argument in given if argument != "--classroom"),  # the last one wins
    ]


def main() -> None:
    if {"-h", "--help"} & set(sys.argv):
        print(USAGE)
    else:
        cli.main(streamlit_arguments(sys.argv[1:]), prog_name="streamlit")


if __name__ == "__main__":
    main()
