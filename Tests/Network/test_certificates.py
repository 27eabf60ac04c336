"""`--lan`, and the certificates that it makes or is given."""

import base64
import hashlib
import json
import plistlib
import re
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from http.client import HTTPSConnection, IncompleteRead
from ipaddress import ip_address
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from lan import ADDRESS, answers, fetch, trusting
from sandbox import tailscale
from sandbox.home import ROOT
from sandbox.waiting import eventually

PEM = serialization.Encoding.PEM


def pin_at(host, port):
    key = x509.load_pem_x509_certificate(ssl.get_server_certificate((host, port)).encode()).public_key()
    info = key.public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo)
    return base64.urlsafe_b64encode(hashlib.sha256(info).digest()).decode().rstrip("=")


def issue(path, name, issuer=None, days=(-1, 1)):
    """Writes PATH.pem and PATH.key. Without an issuer, which is the path of such a pair, it signs itself."""
    key = signer = ec.generate_private_key(ec.SECP256R1())
    subject = authority = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Test")])
    if issuer:
        signer = serialization.load_pem_private_key(issuer.with_suffix(".key").read_bytes(), None)
        authority = x509.load_pem_x509_certificate(issuer.with_suffix(".pem").read_bytes()).subject
    start, end = (datetime.now(UTC) + timedelta(days=count) for count in days)
    draft = x509.CertificateBuilder(authority, subject, key.public_key(), 1, start, end)
    certificate = draft.add_extension(x509.SubjectAlternativeName([name]), False).sign(signer, hashes.SHA256())
    path.with_suffix(".pem").write_bytes(certificate.public_bytes(PEM))
    private = key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.with_suffix(".key").write_bytes(private)


def test_plain_http_from_the_network_gets_the_root_and_the_guide_and_nothing_else(sandbox):
    sandbox.start("--lan")
    port, bearer = sandbox.port, {"Authorization": f"Bearer {sandbox.client().token}"}
    link = sandbox.pairing_link()
    assert link.startswith(f"https://desk.local:{port}/pair?pin={pin_at(ADDRESS, port)}#")
    for host in "desk.local", ADDRESS:
        assert fetch(host, port, "/api/v1/sessions", trusting(sandbox), **bearer).status == 200
    assert fetch("127.0.0.1", port, "/api/v1/sessions", **bearer).status == 200

    pairing = json.dumps({"code": link.split("#")[1], "deviceName": "x"})
    disguise = {"X_Forwarded_Proto": "https", "X_Forwarded_For": "127.0.0.1", "Host": "localhost", **bearer}
    for method, path in [("POST", "/api/v1/auth/pair"), ("POST", "/pair")] + [
        ("GET", path) for path in ("/api/v1/sessions", "/health", "/pair", "/assets/a/app.js", "/worker.js", "/live")
    ]:
        refused = fetch(ADDRESS, port, path, method=method, body=pairing, **disguise)
        assert refused.status == 403 and b"--allow-plain-http" in refused.body, path
    assert fetch(ADDRESS, port, "/pair", Accept="text/html").headers["Location"] == "/certificate#"
    assert fetch(ADDRESS, port, "/certificate/app.js").status == 404

    root = x509.load_pem_x509_certificate(fetch(ADDRESS, port, "/certificate.pem").body)
    (payload,) = plistlib.loads(fetch(ADDRESS, port, "/certificate.mobileconfig").body)["PayloadContent"]
    assert x509.load_der_x509_certificate(payload["PayloadContent"]) == root
    fingerprint = root.fingerprint(hashes.SHA256()).hex(" ").upper()
    assert fingerprint in re.sub(r"\s+", " ", sandbox.printed) and fingerprint in sandbox.run("doctor").stdout
    for agent, step in ("iPhone", b"Profile Downloaded"), ("Android", b"CA certificate"), ("Linux", b"openssl x509"):
        guide = fetch(ADDRESS, port, "/certificate", User_Agent=agent).body
        assert step in guide and fingerprint.encode() in guide

    # Connections that are silent, stuck in a handshake or no protocol at all hold nothing up.
    with ExitStack() as connections:
        for opening in [b"", b"\x16\x03\x01\x02\x00\x01", b"\x16garbage\r\n\r\n", b"\xff"] * 50:
            connections.enter_context(socket.create_connection((ADDRESS, port))).sendall(opening)
        assert fetch(ADDRESS, port, "/api/v1/auth/pair", trusting(sandbox), "POST", pairing).status == 200


def test_the_chain_cannot_vouch_for_a_public_name_and_the_roots_key_is_gone(sandbox):
    sandbox.start("--lan")
    folder = sandbox.home / ".ils/certificates"
    assert sorted(file.name for file in folder.glob("*.key")) == ["intermediate.key", "server.key"]
    assert {file.stat().st_mode & 0o077 for file in [folder, *folder.iterdir()]} == {0}

    def verdict(name):
        issue(sandbox.home / "forged", name, folder / "intermediate")
        command = [
            "openssl",
            "verify",
            "-CAfile",
            "root.pem",
            "-untrusted",
            "intermediate.pem",
            sandbox.home / "forged.pem",
        ]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        return result.stdout + result.stderr

    assert "OK" in verdict(x509.DNSName("desk.local")) and "OK" in verdict(x509.IPAddress(ip_address("10.9.8.7")))
    for name in x509.DNSName("bank.example"), x509.DNSName("nas.local"), x509.DNSName("bank.desk"):
        assert "permitted subtree violation" in verdict(name)
    for address in "203.0.113.9", "2001:db8::1":
        assert "permitted subtree violation" in verdict(x509.IPAddress(ip_address(address)))


def test_a_new_address_gets_a_certificate_with_the_same_key_while_streams_go_on(sandbox, add_interface):
    Path("/etc/hosts").write_text("127.0.0.1 localhost\n")
    sandbox.start("--lan")
    assert sandbox.url == f"https://{ADDRESS}:{sandbox.port}"
    pin, client = pin_at(ADDRESS, sandbox.port), sandbox.client()
    with trusting(sandbox).wrap_socket(
        socket.create_connection((ADDRESS, sandbox.port)), server_hostname=ADDRESS
    ) as kept:
        add_interface("wlan0", "10.0.0.9/24")
        add_interface("wwan0", "203.0.113.9/24")
        assert "203.0.113.9" in eventually(lambda: client.call("GET", "/server/remote")["lan"].get("problem"))
        assert fetch("10.0.0.9", sandbox.port, "/health", trusting(sandbox)).status == 200
        kept.sendall(b"GET /health HTTP/1.1\r\nHost: desk\r\n\r\n")
        assert kept.recv(100).startswith(b"HTTP/1.1 200")
    sandbox.stop()
    sandbox.start("--lan")
    assert pin_at("10.0.0.9", sandbox.port) == pin


def test_a_bad_certificate_or_key_is_named_and_the_server_does_not_start(sandbox):
    def complaint(*arguments):
        result = sandbox.run("serve", "--lan", "--port=0", *arguments)
        assert result.returncode == 1 and "running" not in result.stdout
        return result.stderr

    name = x509.DNSName("desk.example")
    for path, days in ("good", (-1, 1)), ("old", (-9, -1)), ("early", (1, 9)):
        issue(sandbox.home / path, name, days=days)
    for certificate, key, words in [
        ("gone.pem", "good.key", "gone.pem"),
        ("good.pem", "gone.key", "gone.key"),
        ("old.pem", "old.key", "old.pem expired"),
        ("early.pem", "early.key", "Check the clock"),
        ("good.key", "good.key", "good.key does not hold a PEM certificate"),
        ("good.pem", "good.pem", "good.pem does not hold a PEM key"),
        ("good.pem", "old.key", "do not belong together"),
    ]:
        assert words in complaint(f"--tls-cert={certificate}", f"--tls-key={key}")

    # As an editor on Windows saves them.
    for file in sandbox.home.glob("good.*"):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    sandbox.start("--lan", "--tls-cert=good.pem", "--tls-key=good.key")
    assert "pin=" not in sandbox.pairing_link()
    named = {"Host": "desk.example", "User_Agent": "Mozilla/5.0"}
    assert fetch(ADDRESS, sandbox.port, "/pair", ssl._create_unverified_context(), **named).status == 200
    sandbox.stop()

    sandbox.start("--lan")
    sandbox.stop()
    for file in sorted((sandbox.home / ".ils/certificates").iterdir()):
        original = file.read_bytes()
        file.unlink()
        assert file.name in complaint()
        file.write_bytes(
            (sandbox.home / "old").with_suffix(file.suffix).read_bytes()[: 99 if file.stem == "server" else None]
        )
        assert file.name in complaint()
        file.write_bytes(original)
    file.unlink()
    assert "server.key" in sandbox.run("doctor").stdout


def test_settings_opens_and_closes_the_network_and_plain_http_takes_a_flag(sandbox):
    sandbox.start()
    client, port = sandbox.client(), sandbox.port
    assert not answers(ADDRESS, port) and not (sandbox.home / ".ils/certificates").exists()
    assert client.call("PUT", "/server/remote", {"lan": True})["addresses"][0]["url"] == f"https://desk.local:{port}"
    assert fetch(ADDRESS, port, "/health", trusting(sandbox)).status == 200
    sandbox.stop()
    sandbox.start()
    stream, idle = (HTTPSConnection(ADDRESS, port, context=trusting(sandbox), timeout=20) for _ in "12")
    with closing(stream), closing(idle):
        stream.request("POST", "/api/v1/system/metrics/live", headers={"Authorization": f"Bearer {client.token}"})
        events = stream.getresponse()
        idle.connect()
        client.call("PUT", "/server/remote", {"lan": False})
        with pytest.raises(IncompleteRead):
            events.read()
        idle.request("GET", "/health")
        with pytest.raises(ConnectionError):
            idle.getresponse()
    assert not answers(ADDRESS, port) and json.loads((sandbox.home / ".ils/config.json").read_text()) == {"lan": False}
    with socket.create_server((ADDRESS, port)), pytest.raises(RuntimeError, match="in use"):
        client.call("PUT", "/server/remote", {"lan": True})
    assert not client.call("GET", "/server/remote")["lan"]["isOn"]

    sandbox.stop()
    sandbox.start("--lan", "--allow-plain-http")
    assert sandbox.url == f"http://{ADDRESS}:{port}" and "plain HTTP" in sandbox.printed
    assert fetch(ADDRESS, port, "/api/v1/sessions", Authorization=f"Bearer {client.token}").status == 200
    with pytest.raises(RuntimeError, match="409"):
        client.call("PUT", "/server/remote", {"lan": False})


def test_listening_on_tailscale_opens_no_other_network_and_another_vpn_is_not_taken_for_it(sandbox, add_interface):
    def is_proved(address, **headers):
        question = json.dumps({name: address[name] for name in ("url", "kind", "challenge")})
        return (
            address["answer"].encode()
            in fetch(tailscale.ADDRESS, port, "/api/v1/server/proof", None, "POST", question, **headers).body
        )

    add_interface("utun3", "100.64.0.1/32")
    add_interface("utun4", f"{tailscale.ADDRESS}/32")
    sandbox.environment["ILS_TAILSCALE"] = str(ROOT / "Tools/sandbox/tailscale.py")
    sandbox.start()
    client, port = sandbox.client(), sandbox.port
    url = f"http://{tailscale.ADDRESS}:{port}"
    eventually(lambda: client.call("GET", "/server/remote")["tailscale"].get("url") == url)
    assert client.call("GET", "/server/addresses")["items"] == [] and not answers(tailscale.ADDRESS, port)
    client.call("PUT", "/server/remote", {"tailscale": True})
    sandbox.stop()
    sandbox.start()
    (address,) = client.call("GET", "/server/addresses")["items"]
    assert (address["kind"], address["url"]) == ("tailscale", url) and sandbox.pairing_link().startswith(url)
    assert is_proved(address) and not is_proved(address, X_Forwarded_For="192.0.2.7")
    assert not answers(ADDRESS, port) and not answers("100.64.0.1", port)
    client.call("PUT", "/server/remote", {"tailscale": False})
    assert not answers(tailscale.ADDRESS, port)

    client.call("PUT", "/server/remote", {"lan": True})
    assert [fetch(host, port, "/health").status for host in (tailscale.ADDRESS, "100.64.0.1")] == [200, 403]


def test_the_monitor_counts_the_networks_traffic(sandbox):
    sandbox.start()
    client = sandbox.client()
    with socket.socket(type=socket.SOCK_DGRAM) as sender, ThreadPoolExecutor(1) as pool:
        sender.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, True)
        sample = pool.submit(client.call, "GET", "/system/metrics")
        eventually(lambda: sender.sendto(bytes(1400), ("192.168.77.255", 9)) and sample.done())
    traffic = sample.result()["network"]
    assert traffic["sent"] > 3000 and traffic["received"] < traffic["sent"] / 3
