from pathlib import Path
from typing import NamedTuple

import pytest
import yaml


class Made(NamedTuple):
    summary: str
    text: str

    @property
    def data(self):
        return yaml.safe_load(self.text)

    @property
    def services(self):
        return self.data["services"]["custom_services"]


@pytest.fixture
def adopt(write, run):
    """Bring in an app, given as one text or as texts by name, and check that the result validates."""

    def adopt(files, *arguments):
        for name, text in ({"app.yaml": files} if isinstance(files, str) else files).items():
            write(f"app/{name}", text)
        source = "app/app.yaml" if isinstance(files, str) else "app"
        made = run("init", "new", "--from", source, *arguments)
        assert made.code == 0, made.err
        checked = run("validate", "new")
        assert checked.code == 0, checked.err
        assert "secret" not in "".join(line for line in checked.err.split() if "rule." in line)
        return Made(" ".join(made.out.split()), Path("new/workspace.yaml").read_text())

    return adopt
