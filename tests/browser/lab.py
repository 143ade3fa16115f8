"""Drive a notebook in real JupyterLab."""

import ast
import uuid
from contextlib import contextmanager

import nbformat

from tests.browser.server import QUIET_JUPYTER, serve
from tests.browser.widget import Widget

_METADATA = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
NOTEBOOK = "jupyterapp.shell.currentWidget"
SESSION = f"{NOTEBOOK}.sessionContext"
KERNEL = f"{SESSION}.session.kernel"
_EXECUTE = f"""async ([code, expression]) => {{
    const request = {{ code, silent: !expression, user_expressions: {{ value: expression }} }};
    const future = {KERNEL}.requestExecute(request);
    const tooLong = new Promise((_, fail) => setTimeout(fail, 120_000, 'The kernel is stuck.'));
    return (await Promise.race([future.done, tooLong])).content;
}}"""


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=_METADATA), path)


@contextmanager
def jupyterlab(folder, browser, name=None, **context_options):
    """JupyterLab with a notebook of the folder open, by default a new and empty one."""
    name = name or _new_notebook(folder)
    options = {"viewport": {"width": 1280, "height": 1100}, **context_options}
    with (
        serve(folder, "jupyterlab", *QUIET_JUPYTER) as url,
        browser.new_context(**options) as context,
    ):
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        lab = Lab(context.new_page())
        lab.open(f"{url}/lab/workspaces/{uuid.uuid4().hex}/tree/{name}")
        yield lab
        lab.page.evaluate(f"{SESSION}.shutdown()")


@contextmanager
def other_notebook(lab, folder, name=None):
    """A second notebook in front, with a kernel of its own. A new page would take much longer."""
    first = lab.page.evaluate(f"{NOTEBOOK}.context.path")
    lab.switch_to(name or _new_notebook(folder))
    yield lab
    lab.page.evaluate(f"{SESSION}.shutdown()")
    lab.page.evaluate(f"{NOTEBOOK}.dispose()")
    lab.switch_to(first)


def _new_notebook(folder):
    name = f"{uuid.uuid4().hex[:8]}.ipynb"
    write_notebook(folder / name, "", "")
    return name


class Lab:
    def __init__(self, page):
        self.page = page
        self.errors, self.requests = [], []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, url):
        self.page.goto(url)
        self.wait_for_kernel()
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def switch_to(self, name):
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(f"name => {NOTEBOOK}?.context.path === name", arg=name)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.run("pass")

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def set_theme(self, theme):
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.locator(f"body[data-jp-theme-name='JupyterLab {theme}']").wait_for(
            state="attached"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def run(self, code, expression="None"):
        """Run code in the kernel, outside any cell."""
        reply = self.page.evaluate(_EXECUTE, [code, expression])
        for outcome in (reply, reply.get("user_expressions", {}).get("value")):
            assert outcome["status"] == "ok", f"{outcome.get('ename')}: {outcome.get('evalue')}"
        return reply["user_expressions"]["value"]["data"]["text/plain"]

    def start(self, code):
        """As `run`, but without waiting. Returns a function that waits, and gives the status."""
        self.page.evaluate(
            f"code => {{ window.running = {KERNEL}.requestExecute({{ code }}).done }}", code
        )
        return lambda: self.page.evaluate("running.then(reply => reply.content.status)")

    def value(self, expression):
        """The value of a Python expression that prints as a literal."""
        return ast.literal_eval(ast.literal_eval(self.run("", f"repr({expression})")))

    def run_cell(self, code, index=0):
        self.page.evaluate(
            f"""([code, index]) => {{
                {NOTEBOOK}.content.activeCellIndex = index;
                {NOTEBOOK}.content.activeCell.model.sharedModel.setSource(code);
            }}""",
            [code, index],
        )
        self.command("notebook:run-cell")
        cell = self.page.locator(".jp-Notebook:visible").locator(".jp-Cell").nth(index)
        failures = cell.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        assert not failures.count(), failures.first.inner_text()
        return cell

    def explore(self, call="cv.explore()", setup=""):
        """Show `ex = call` in the first cell."""
        self.run(f"import clusterviz as cv, numpy as np\n{setup}")
        root = self.run_cell(f"ex = {call}; ex").locator(".clusterviz")
        root.wait_for()
        self.page.mouse.move(0, 0)
        root.evaluate("root => root.scrollIntoView()")
        return Widget(root)

    def cells(self):
        return self.page.evaluate(
            f"{NOTEBOOK}.content.model.toJSON().cells.map(cell => [cell.cell_type, cell.source])"
        )
