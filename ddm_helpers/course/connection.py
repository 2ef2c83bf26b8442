"""A Jupyter server extension that brings a widget's answer to the screen sooner.

Installing the package enables it, through ddm_helpers.json beside this file.
"""

import asyncio
from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

_UNNOTICED = 0.1  # seconds. An answer this quick feels immediate, and needs no sign of work


class WidgetConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once, but says "busy" for a widget only if its answer is slow.

    Nagle's algorithm would hold each picture of a drag for 40 ms. And at each "busy" JupyterLab
    repaints its toolbar, status bar and tab, which costs more than the picture.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._held: dict[str, asyncio.TimerHandle] = {}  # by the id of the widget's message

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def disconnect(self) -> Any:
        for timer in self._held.values():
            timer.cancel()
        return super().disconnect()

    def handle_outgoing_message(self, stream: Any, outgoing_msg: list[Any]) -> None:
        send, unpack = super().handle_outgoing_message, self.session.unpack
        _, parts = self.session.feed_identities(outgoing_msg)
        _signature, header, parent, _metadata, content, *_buffers = parts
        cause = unpack(parent) if unpack(header)["msg_type"] == "status" else None
        if cause and cause.get("msg_type") == "comm_msg":
            if unpack(content)["execution_state"] == "busy":
                later = asyncio.get_running_loop().call_later
                self._held[cause["msg_id"]] = later(_UNNOTICED, send, stream, outgoing_msg)
                return
            if timer := self._held.pop(cause["msg_id"], None):
                timer.cancel()
        send(stream, outgoing_msg)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """A server that was given another kind of connection, as for a gateway, keeps it."""
    if server.kernel_websocket_connection_class is ZMQChannelsWebsocketConnection:
        server.web_app.settings["kernel_websocket_connection_class"] = WidgetConnection
