"""Where ./run takes its packages from. Here the package managers only note their calls."""

import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from conftest import ROOT

TOOLS = "bash dirname realpath grep sed tr mkdir flock rm nproc env dpkg"


def tool(name, script=""):
    Path("bin", name).write_text(f'#!/bin/sh\necho {name} "$@" >>"{Path.cwd()}/calls"\n{script}\n')
    Path("bin", name).chmod(0o755)


def run(system, *arguments):
    Path("os-release").write_text(system)
    Path("calls").write_text("")
    environment = {"PATH": str(Path("bin").resolve()), "PENDULA_OS_RELEASE": "os-release"}
    done = subprocess.run(["./run", *arguments], capture_output=True, text=True, env=environment)
    return done.stderr, Path("calls").read_text()


@pytest.fixture(autouse=True)
def checkout():
    shutil.copy(ROOT / "run", ".")
    shutil.copytree(ROOT / "conda", "conda")
    os.mkdir("bin")
    for name in TOOLS.split():
        os.symlink(shutil.which(name), f"bin/{name}")


@pytest.mark.parametrize("manager", ["micromamba", "mamba", "conda", "pixi"])
@pytest.mark.parametrize("system", ["ID=fedora", "ID=ubuntu\nVERSION_ID=22.04"])
def test_without_apt_the_packages_are_conda_forges(manager, system):
    tool(manager, "mkdir -p build/env/conda-meta")
    tool("cmake", ": >build/build.ninja")
    _, calls = run(system, "--version")
    assert re.search(
        rf"^{manager} .*create .*--channel conda-forge gxx cmake .* sleef <4 ", calls, re.M
    )
    assert "numpy" not in calls and "-DPENDULA_BRING_FONTS=ON" in calls
    assert manager not in run(system, "--version")[1]
    assert re.search(rf"^{manager} .*install .* numpy", run(system, "python")[1], re.M)
    assert manager not in run(system, "python")[1]


def test_with_no_package_manager_it_says_what_to_install():
    tool("cmake", "exit 1")
    said, _ = run("ID=fedora")
    assert "libavcodec-dev" in said and "install micromamba, mamba, conda or pixi" in said


def test_a_build_with_the_systems_libraries_keeps_to_them():
    tool("cmake", ": >build/build.ninja")
    run("ID=fedora")
    tool("conda")
    assert "conda " not in run("ID=fedora")[1]


def test_the_packages_have_the_programs_version(pendula):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert version in pendula("--version").stdout.splitlines()[0]
    assert f"version: {version}\n" in Path("conda/recipe.yaml").read_text()
