import pytest

from tests.integration import sandbox
from tests.integration.servers import api_server
from tests.integration.tenant import Tenant


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Give the server's tests to one worker, so that it starts once and they take turns."""
    for item in items:
        if "server" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("server"))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The run's API server. A test that stores anything does so through `cluster`."""
    with api_server(tmp_path_factory.mktemp("cluster")) as started:
        yield started


@pytest.fixture
def cluster(server):
    """A `Tenant` of the server, whose objects are gone after the test."""
    tenant = Tenant(server)
    yield tenant
    tenant.clear()


@pytest.fixture
def machine(tmp_path_factory):
    """A `Machine` of the test's own, whose programs end with it."""
    with sandbox.machine(tmp_path_factory.mktemp("machine")) as started:
        yield started
