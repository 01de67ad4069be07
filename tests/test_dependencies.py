import ast
import sys
import tomllib
from functools import cache
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.harness.processes import ROOT
from tests.installs import PLATFORMS

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
RUNTIME = [Requirement(line) for line in PROJECT["dependencies"]]
DEVELOPMENT = [Requirement(line) for line in PROJECT["optional-dependencies"]["dev"]]
SOURCE = ("config", "engine", "games")


def names(requirements):
    return {canonicalize_name(each.name) for each in requirements}


def imports(node, typing_only):
    """Top-level names. `typing_only` takes in those under `if TYPE_CHECKING`."""
    if isinstance(node, ast.Import):
        yield from (alias.name.partition(".")[0] for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield node.module.partition(".")[0]
    elif typing_only or not is_for_typing(node):
        for child in ast.iter_child_nodes(node):
            yield from imports(child, typing_only)


def is_for_typing(node):
    return isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")


@cache
def trees(folder):
    return [ast.parse(path.read_bytes()) for path in (ROOT / folder).rglob("*.py")]


def undeclared(folders, requirements, *, typing_only):
    used = {name for each in folders for tree in trees(each) for name in imports(tree, typing_only)}
    providers = packages_distributions()
    return {
        name
        for name in used - {*sys.stdlib_module_names, *SOURCE, "tests"}
        if not names(requirements) & {*map(canonicalize_name, providers.get(name, ()))}
    }


def pins(*files):
    lines = [line for file in files for line in (ROOT / file).read_text().splitlines()]
    return [Requirement(line) for line in lines if line[:1].isalpha()]


def test_every_package_that_the_product_imports_is_declared():
    everywhere = [each for each in RUNTIME if not each.marker]
    assert undeclared(SOURCE, everywhere, typing_only=False) == set()


def test_every_package_that_tests_and_annotations_import_is_declared():
    assert undeclared([*SOURCE, "tests"], RUNTIME + DEVELOPMENT, typing_only=True) == set()


@pytest.mark.parametrize("name", ["autobahn", "channels", "daphne", "llvmlite", "numba", "twisted"])
def test_a_package_whose_insides_are_used_is_capped_at_its_tested_minor_version(name):
    (declared,) = (each for each in RUNTIME if each.name == name and not each.marker)
    versions = [str(pin.specifier)[2:] for pin in pins("requirements.txt") if pin.name == name]
    major, minor = max(tuple(map(int, version.split(".")[:2])) for version in versions)
    assert f"{major}.{minor + 1}" not in declared.specifier


@pytest.mark.parametrize("platform", PLATFORMS)
def test_each_requirement_has_one_pin_within_its_range(platform):
    system, machine, pythons = PLATFORMS[platform]
    pinned = pins("requirements.txt", "requirements-dev.txt")
    for python in pythons:
        there = {"sys_platform": system, "platform_machine": machine}
        there |= {"python_version": python, "python_full_version": f"{python}.0"}
        wanted, given = (
            [each for each in some if not each.marker or each.marker.evaluate(there)]
            for some in (RUNTIME + DEVELOPMENT, pinned)
        )
        for each in wanted:
            versions = [str(pin.specifier)[2:] for pin in given if names([pin]) == names([each])]
            assert [version in each.specifier for version in versions] == [True], (each, python)
