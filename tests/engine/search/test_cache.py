import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.search import CompileError, native
from engine.search.native import Library, read_library, write_library

ROOT = Path(native.__file__).parents[2]
TINY_KERNEL = """
from engine.search.kernel.jit import exported

@exported
def double(number: int) -> int:
    return 2 * number
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("DARA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(ROOT)]))
    (tmp_path / "tiny.py").write_text(TINY_KERNEL)
    return tmp_path / "tiny.py"


def test_two_processes_compile_at_once_and_a_third_only_loads(source, monkeypatch):
    script = (
        "import sys, pathlib; from engine.search.native import Library;"
        f"print(Library('tiny', (pathlib.Path({str(source)!r}),)).call('double', 21),"
        "'numba' in sys.modules)"
    )
    rivals = [
        subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True)
        for _ in range(2)
    ]
    assert [rival.communicate()[0] for rival in rivals] == ["42 False\n"] * 2
    library = Library("tiny", (source,))
    assert list(native.cache_folder().iterdir()) == [library.path()]
    monkeypatch.setattr(subprocess, "run", None)
    assert library.call("double", 4) == 8


def test_a_damaged_file_is_compiled_again(source):
    library = Library("tiny", (source,))
    library.path().parent.mkdir()
    write_library(library.path(), b"machine code")
    library.path().write_bytes(library.path().read_bytes()[:-1])
    assert read_library(library.path()) is None
    assert library.call("double", 5) == 10


def test_other_sources_or_another_cpu_get_another_file(source, monkeypatch):
    library = Library("tiny", (source,))
    paths = {library.path()}
    source.write_text(TINY_KERNEL + "# changed")
    paths.add(library.path())
    monkeypatch.setattr(native, "_host_cpu", lambda: ("other", ""))
    paths.add(library.path())
    assert len(paths) == 3


def test_the_key_covers_every_module_that_the_kernel_imports():
    imported = {
        line.split()[1]
        for source in native.HERE.glob("kernel/*.py")
        for line in source.read_text().splitlines()
        if line.startswith("from engine.")
    }
    files = {ROOT.joinpath(*name.split(".")).with_suffix(".py") for name in imported}
    assert files <= set(native.KERNEL_SOURCES)


def test_a_cache_that_cannot_be_made_is_named(source, monkeypatch):
    monkeypatch.setenv("DARA_CACHE_DIR", str(source / "cache"))
    with pytest.raises(CompileError, match=r"cannot make .*DARA_CACHE_DIR"):
        Library("tiny", (source,)).load()


def test_a_failed_compile_names_its_cause(source):
    source.write_text("raise SystemExit('no such luck')")
    with pytest.raises(CompileError, match="no such luck"):
        Library("tiny", (source,)).load()


def test_importing_compiles_nothing(source):
    script = (
        "import sys, engine.search, engine.analysis; print({'numba', 'llvmlite'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
    assert not native.cache_folder().exists()
