"""The package as users get it, outside the build folder."""

import json
import os
import re
import shutil
import sys

import jlm
import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.viewer.browser import Chromium

PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"


@pytest.fixture(scope="module")
def prefix(build, run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("jlm test")
    run("cmake", "--install", build, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture
def examples(prefix, monkeypatch, tmp_path):
    """Makes a copy of the installed examples the current folder, and Python find the package."""
    monkeypatch.setenv("PYTHONPATH", str(prefix / "lib" / PYTHON / "dist-packages"))
    folder = shutil.copytree(prefix / "share/doc/jlm/examples/python", tmp_path / "examples")
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize(
    "script, expected",
    [
        (
            "alias_precision.py",
            r"no: points-to.*\nas compiled .*\nwith points-to .*\ninlined first",
        ),
        (
            "shift_and_add.py",
            r"kernels.c:68:\d+: replaced.*\n1 change; the hash was (\S+), and is \1\n",
        ),
        (
            "proved_rules.py",
            r"(?s)xor: proved.*udiv-by-shift: proved.*sdiv-by-shift: refuted.*applied 1",
        ),
        ("pass_order.py", r"best: +\d+ steps after inline, .*\nworst: .*\nwithout passes: +\d+"),
    ],
)
def test_an_example_runs(examples, run, script, expected):
    output = run(sys.executable, script).stdout
    assert re.search(expected, output), output
    if script == "alias_precision.py":
        assert (examples / "alias_precision.png").read_bytes().startswith(b"\x89PNG")


def test_the_installed_jlm_opt_finds_the_package(prefix, examples, run):
    command = prefix / "bin/jlm-opt", "--load-plugin=shift_and_add.py", "--list-passes"
    assert "shift-and-add " in run(*command, env={}).stdout


def test_the_code_in_the_manual_runs_and_prints_what_it_says(root, examples, run):
    manual = (root / "docs/python.md").read_text()
    blocks = re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", manual, re.DOTALL)
    (examples / "manual.py").write_text("\n".join(code for code, _ in blocks))
    assert run(sys.executable, "manual.py").stdout == "".join(output for _, output in blocks)
    assert len(blocks) > 5


def test_the_stubs_agree_with_the_module(examples, run):
    modules = "jlm._jlm", "jlm.analysis", "jlm.steps", "jlm.terms"
    assert "Success" in run(sys.executable, "-m", "mypy.stubtest", *modules).stdout


def test_a_type_checker_finds_a_mistake(examples, run):
    (examples / "wrong.py").write_text("import jlm\njlm.read('x')['f'].walk()[0].operands[0].usres")
    report = run(sys.executable, "-m", "mypy", "wrong.py", status=1).stdout
    assert '"Output" has no attribute "usres"' in report and "Found 1 error" in report


def test_all_that_is_public_has_a_docstring(prefix):
    stubs = list((prefix / "lib" / PYTHON / "dist-packages/jlm").glob("*.pyi"))
    bare = re.compile(r"(?:def|class) ([a-zA-Z]\w*).*\n +\.\.\.")
    found = [name for stub in stubs for name in bare.findall(stub.read_text())]
    # Python keeps the docstring of a setter with its getter.
    assert found == ["flags", "origin"] and len(stubs) == 4


def test_pip_installs_it(root, build, run, tmp_path):
    flags = "--no-build-isolation", "--no-index", "--target", tmp_path / "site"
    environment = {**os.environ, "JLM_BUILD_FOLDER": str(build), "PYTHONPATH": ""}
    run(sys.executable, "-m", "pip", "install", *flags, root / "tools/python", env=environment)
    code = """if True:
        import importlib.metadata, jlm
        assert importlib.metadata.version("jlm") == jlm.__version__
        print(jlm.__file__, jlm.compile_source("int f() { return 7; }").jit().call("f"))
    """
    output = run(sys.executable, "-c", code, env={"PYTHONPATH": tmp_path / "site"}).stdout
    assert output == f"{tmp_path}/site/jlm/__init__.py 7\n"


def open_viewer(browser, page):
    """Gives the text of the viewer in the page, after a click on a node."""
    browser.driver.get(page.as_uri())
    frame = browser.driver.find_element(By.TAG_NAME, "iframe")
    browser.driver.execute_script("arguments[0].scrollIntoView()", frame)
    browser.driver.switch_to.frame(frame)
    nodes = WebDriverWait(browser.driver, 60).until(
        lambda driver: driver.find_elements(By.CSS_SELECTOR, "svg .node")
    )
    nodes[-1].click()
    browser.wait_for("document.querySelector('.halo.selected') && location.hash !== ''")
    text = browser.driver.execute_script("return document.body.innerText")
    browser.driver.switch_to.default_content()
    return text


def test_the_notebook_runs_and_shows_the_viewer(build, examples):
    notebook = nbformat.read("tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300).execute()
    outputs = json.dumps([cell.get("outputs") for cell in notebook.cells])
    for expected in (
        "image/png",
        "= load align 4",
        "replaced a product",
        "refuted",
        "invert-loops",
    ):
        assert expected in outputs

    page = examples / "tour.html"
    page.write_text(HTMLExporter(template_name="basic").from_notebook_node(notebook)[0])
    with Chromium(width=1200, height=2600) as browser:
        assert "sum_of_squares" in open_viewer(browser, page)
        browser.driver.execute_script("scrollTo(0, 0)")
        browser.driver.save_screenshot(str(build / "notebook.png"))
        assert browser.take_console_messages() == []


def test_a_name_stays_text_in_a_notebook(tmp_path):
    name = "\"></iframe><img src=x onerror=alert(1)></script>&amp;'"
    function = jlm.FunctionBuilder(jlm.Program(), name, jlm.FunctionType(jlm.i8)).ret(1)
    page = tmp_path / "cell.html"
    page.write_text(function._repr_html_())
    with Chromium() as browser:
        assert "</iframe><img src=x onerror=alert(1)></script>&amp;'" in open_viewer(browser, page)
        assert not browser.driver.find_elements(By.TAG_NAME, "img")
        assert browser.take_console_messages() == []
