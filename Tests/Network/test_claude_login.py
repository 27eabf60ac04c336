"""Claude Code's own login, here so that it can reach no other host."""

from sandbox.terminal import terminals_in
from sandbox.waiting import eventually


def test_a_logged_out_cli_shows_its_own_login_in_a_terminal(sandbox):
    del sandbox.environment["ANTHROPIC_API_KEY"]
    with terminals_in(sandbox):
        sandbox.start()
        client = sandbox.client()
        assert client.call("GET", "/server/status")["loggedIn"] is False
        terminal = client.call("POST", "/terminals", {"logsIn": True, "cols": 500})["id"]
        screen = lambda: "\n".join(client.call("GET", f"/terminals/{terminal}/screen")["lines"])  # noqa: E731
        eventually(lambda: "Paste code" in screen())
        assert "https://" in screen()
