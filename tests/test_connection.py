"""The server extension sees every message of every kernel, so it must hold back only one kind."""

import asyncio
from types import SimpleNamespace

import pytest
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from ddm_helpers.course import connection

WIDGET, CELL = {"msg_type": "comm_msg", "msg_id": "w"}, {"msg_type": "execute_request"}


@pytest.fixture
def passed_on(monkeypatch):
    """The places of the messages that reach the browser. "wait" and "leave" are events."""
    sent, plain = [], ZMQChannelsWebsocketConnection
    monkeypatch.setattr(plain, "handle_outgoing_message", lambda _, place, __: sent.append(place))
    monkeypatch.setattr(plain, "disconnect", lambda _: None)
    monkeypatch.setattr(connection, "_UNNOTICED", 0)

    async def run(events):
        link = connection.WidgetConnection()
        for place, event in enumerate([*events, "wait"]):
            if event == "wait":
                await asyncio.sleep(0.01)  # the loop runs its timers in order
            elif event == "leave":
                link.disconnect()
            else:
                kind, cause, state = event
                parts = [{"msg_type": kind}, cause, {}, {"execution_state": state}]
                link.handle_outgoing_message(
                    place, [b"topic", b"<IDS|MSG>", b"", *map(link.session.pack, parts)]
                )
        return sent

    return lambda *events: asyncio.run(run(events))


def test_a_quick_answer_is_never_busy(passed_on):
    events = ("status", WIDGET, "busy"), ("comm_msg", WIDGET, None), ("status", WIDGET, "idle")
    assert passed_on(*events) == [1, 2]


def test_a_slow_answer_is_busy_and_then_idle(passed_on):
    assert passed_on(("status", WIDGET, "busy"), "wait", ("status", WIDGET, "idle")) == [0, 2]


def test_nothing_is_sent_to_a_browser_that_has_left(passed_on):
    assert passed_on(("status", WIDGET, "busy"), "leave") == []


@pytest.mark.parametrize("cause", [CELL, {}, None])
def test_other_messages_pass_at_once(passed_on, cause):
    assert passed_on(("status", cause, "busy"), ("status", cause, "idle")) == [0, 1]


def test_a_server_keeps_a_connection_of_its_own():
    for given, settings in (
        (ZMQChannelsWebsocketConnection, [connection.WidgetConnection]),
        (object, []),
    ):
        app = SimpleNamespace(settings={})
        server = SimpleNamespace(kernel_websocket_connection_class=given, web_app=app)
        connection._load_jupyter_server_extension(server)
        assert list(app.settings.values()) == settings
