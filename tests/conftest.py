import pytest

from tools.chromium import launch


def pytest_collection_modifyitems(items):
    """Start with the slowest files, so that the workers finish together."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/web/"))


@pytest.fixture(scope="session")
def browser():
    with launch(for_tests=True) as chromium:
        yield chromium
