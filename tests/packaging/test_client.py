import asyncio
import select

from jupyter_core.utils import run_sync
from nbclient.output_widget import OutputWidget
from nbformat.v4 import new_code_cell, new_notebook

from clusterviz.site.client import Client


def test_a_reply_that_arrives_while_an_output_is_sent_back_is_noticed(monkeypatch):
    send = OutputWidget.send

    def send_after_the_reply(widget, message):
        assert select.select([widget.kernel_client.shell_channel.socket.fd], [], [], 30)[0]
        send(widget, message)

    monkeypatch.setattr(OutputWidget, "send", send_after_the_reply)
    cell = new_code_cell("import ipywidgets\nwith ipywidgets.Output(): display(1)\n2")
    run_sync(asyncio.wait_for)(Client(new_notebook(cells=[cell])).async_execute(), 60)
    assert cell.outputs[0].data == {"text/plain": "2"}
