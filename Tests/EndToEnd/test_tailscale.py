"""HTTPS through `tailscale serve`, against a mock of the command."""

import json
import signal
from contextlib import closing
from http.client import HTTPConnection

import pytest

from outcomes import refusal
from sandbox import browser, tailscale
from sandbox.dev_server import DevServer
from sandbox.home import ROOT
from sandbox.previews import Visitor
from test_remote import prove

OTHERS = {
    "TCP": {"443": {"HTTPS": True}},
    "Web": {f"{tailscale.NAME}:443": {"Handlers": {"/wiki": {"Proxy": "http://127.0.0.1:3000"}}}},
    "Foreground": {"a": {"TCP": {"4570": {"HTTPS": True}}}},
}


@pytest.fixture
def sandbox(sandbox):
    sandbox.environment["ILS_TAILSCALE"] = str(ROOT / "Tools/sandbox/tailscale.py")
    return sandbox


def arrange(sandbox, **state):
    (sandbox.home / tailscale.STATE_FILE).write_text(json.dumps(state))


def served(sandbox):
    return json.loads((sandbox.home / tailscale.STATE_FILE).read_text())["serve"]


def open_preview(client, port, headers):
    with closing(HTTPConnection("127.0.0.1", client.port)) as connection:
        headers = {**headers, "Authorization": f"Bearer {client.token}"}
        connection.request("POST", "/api/v1/previews", json.dumps({"port": port}), headers)
        return json.load(connection.getresponse())


def test_ils_takes_a_port_of_its_own_and_leaves_other_entries_alone(server, client):
    arrange(server, serve=OTHERS)
    (address,) = client.call("PUT", "/server/remote", {"tailscaleServe": True})["addresses"]
    host = f"{tailscale.NAME}:4571"
    assert server.pairing_link().startswith(f"https://{host}/pair#") and address["kind"] == "tailscale"
    assert served(server)["Web"] == {**OTHERS["Web"], host: {"Handlers": {"/": {"Proxy": server.url}}}}
    through_serve = {"Host": host, "X-Forwarded-Host": host, "X-Forwarded-Proto": "https", "User-Agent": "Mozilla/5.0"}
    assert prove(server.port, address, through_serve)
    assert "tunnel or a proxy" in open_preview(client, 3000, {"X-Forwarded-For": "203.0.113.1"})["reason"]
    with closing(DevServer()) as app:
        preview = open_preview(client, app.server_port, through_serve)["data"]
        target = served(server)["Web"][preview["origin"].removeprefix("https://")]["Handlers"]["/"]["Proxy"]
        with closing(Visitor(preview, port=int(target.split(":")[-1]))) as visitor:
            assert b"The app" in visitor.request("/", Origin=preview["origin"]).read()

    # After a crash, and on another port of its own, the address is the same and the old entries are gone.
    server.stop(signal.SIGKILL)
    server.port = 0
    server.start()
    assert served(server)["Web"] == {**OTHERS["Web"], host: {"Handlers": {"/": {"Proxy": server.url}}}}
    server.stop()
    assert served(server) == OTHERS

    arrange(server, serve=None)
    server.start()
    assert server.pairing_link().startswith(f"https://{host}/")
    config = served(server)
    config["Web"][host]["Handlers"]["/added"] = {"Text": "since"}
    arrange(server, serve=config)
    server.client().call("PUT", "/server/remote", {"tailscaleServe": False})
    assert served(server)["Web"] == {host: {"Handlers": {"/added": {"Text": "since"}}}}


def test_an_entry_that_could_not_be_removed_keeps_no_tunnel_open_and_goes_later(sandbox):
    sandbox.environment["ILS_CLOUDFLARED"] = str(ROOT / "Tools/sandbox/cloudflared.py")
    sandbox.start()
    client = sandbox.client()
    own = {"TCP": OTHERS["TCP"], "Web": {f"{tailscale.NAME}:443": {"Handlers": {"/": {"Proxy": sandbox.url}}}}}
    arrange(sandbox, serve=own)
    client.call("PUT", "/server/remote", {"tailscaleServe": True, "tunnel": True})
    both = served(sandbox)
    arrange(sandbox, state="down")
    assert "keeps trying" in refusal(client, "PUT", "/server/remote", {"tailscaleServe": False, "tunnel": False})
    assert client.call("GET", "/server/addresses")["items"] == []
    sandbox.stop()
    arrange(sandbox, serve=both)
    sandbox.start()
    assert served(sandbox) == own != both


def test_each_refusal_says_what_to_do(phone, server, client):
    for state, advice in [
        ({"state": "down"}, "is not running"),
        ({"state": "NeedsLogin"}, "tailscale login"),
        ({"state": "Stopped"}, "tailscale up"),
        ({"https": False}, "HTTPS Certificates"),
        ({"declines": "Serve is not enabled on your tailnet."}, "Serve is not enabled"),
        ({"operator": False}, "--operator=$USER"),
    ]:
        arrange(server, **state)
        assert advice in refusal(client, "PUT", "/server/remote", {"tailscaleServe": True})
        assert not client.call("GET", "/server/remote")["tailscaleServe"]["isOn"]

    arrange(server)
    browser.sign_in(phone, client.token)
    phone.goto(f"{server.url}/remote")
    phone.get_by_role("switch", name="Tailscale", exact=True).click()
    phone.get_by_text(f"ILS answers at https://{tailscale.NAME}:4570.").wait_for()
    phone.once("dialog", lambda dialog: dialog.accept())
    phone.get_by_role("switch", name="This computer only").click()
    phone.get_by_text("Only this machine can reach ILS now").wait_for()
    assert served(server) == {}
