import pytest
from studio_page import open_browser


@pytest.fixture(scope="module")
def browser():
    with open_browser() as driver:
        yield driver
