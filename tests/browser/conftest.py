import pytest

from benchmarks.harness import serve, streamlit


@pytest.fixture(scope="package")
def server():
    with serve(streamlit()) as running:
        yield running
        assert "Traceback" not in running.log()


@pytest.fixture
def visit(new_tab, server):
    return lambda path="", **options: new_tab(f"{server.url}/{path}", **options)
