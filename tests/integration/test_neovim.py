"""The manual's settings for Neovim, in the real editor."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.integration.servers import require
from tests.support import ROOT

SCRIPT = """
local function errors() return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) end
assert(vim.wait(60000, function() return #errors() > 0 end), "no diagnostic came")
local shown = errors()[1]
vim.api.nvim_win_set_cursor(0, { shown.lnum + 1, shown.col })
vim.lsp.buf.code_action({ apply = true })
assert(vim.wait(60000, function() return #errors() == 0 end), "the diagnostic stayed")
vim.cmd.write()
io.write(vim.json.encode({ shown.code, shown.lnum, shown.col }))
"""


def test_neovim_shows_a_fault_and_applies_its_fix(write, tmp_path):
    [settings] = re.findall(r"(?s)```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text())
    text = "mode: solo\r\nservices: {gitea: {env: {A: 😀}, auto_strat: false}}\r\n"
    path = Path(write("workspace.yaml", text))
    homes = {
        f"XDG_{name}_HOME": str(tmp_path / "home") for name in ("CONFIG", "DATA", "STATE", "CACHE")
    }
    search = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    write("init.lua", settings)
    write("drive.lua", SCRIPT)
    done = subprocess.run(
        [
            require("nvim"),
            "--headless",
            "-u",
            "init.lua",
            "-n",
            path,
            "+luafile drive.lua",
            "+qall!",
        ],
        env=os.environ | homes | {"PATH": search},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert json.loads(done.stdout or "null") == ["contract.unknown-field", 1, 35], done.stderr
    assert path.read_bytes() == text.replace("strat", "start").encode()
