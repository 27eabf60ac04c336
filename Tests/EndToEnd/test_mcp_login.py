"""An MCP server's OAuth login, made by the real CLI."""

import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from sandbox import browser
from sandbox.oauth_mcp import OAuthServer


def test_the_provider_sends_the_browser_back_or_its_last_address_is_pasted(phone, server, client, session):
    with closing(OAuthServer()) as kind, closing(OAuthServer(only_localhost=True)) as strict:
        for name, provider in ("kind", kind), ("strict", strict):
            client.call("POST", "/mcp", {"name": name, "type": "http", "url": f"{provider.url}/mcp"})
        assert client.call("POST", "/mcp/kind/check")["needsLogin"]
        browser.sign_in(phone, client.token)
        phone.goto(f"{server.url}/mcp")
        phone.get_by_role("link", name="Log in").click()
        with phone.context.expect_page() as opened:
            phone.get_by_role("link", name="Open the login page").click()
        expect(opened.value.get_by_role("heading")).to_have_text("Logged in to kind")
        assert client.call("GET", "/mcp/kind")["status"] == "healthy"
        assert opened.value.reload().status == 404

        login = client.call("POST", "/mcp/strict/login", {"origin": server.url})
        assert not login["returnsToILS"]
        with closing(HTTPConnection(urlsplit(login["url"]).netloc)) as connection:
            connection.request("GET", login["url"].removeprefix(strict.url))
            ended_at = connection.getresponse().headers["Location"]
        with pytest.raises(RuntimeError, match="Paste the whole address"):
            client.call("POST", "/mcp-logins", {"callbackUrl": ended_at.split("?")[0]})
        assert client.call("POST", "/mcp-logins", {"callbackUrl": f" {ended_at}\n"})["status"] == "healthy"
        stored = b"".join(path.read_bytes() for path in (server.home / ".ils").rglob("*") if path.is_file())
        assert strict.token.encode() not in stored and strict.token not in json.dumps(server.log)
