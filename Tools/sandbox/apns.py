"""Apple's push service over plain HTTP/2, with the rules of its documentation: `apns.py FOLDER`.

It writes its key to FOLDER, prints its port, and adds each request to requests.jsonl there. Devices exist only under
/sandbox. A file called refusals holds lines of "STATUS REASON", of which each request that is valid takes one.
"""

import base64
import json
import re
import sys
import time
from pathlib import Path
from socketserver import BaseRequestHandler, TCPServer

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from h2.config import H2Configuration
from h2.connection import H2Connection
from h2.events import DataReceived, RequestReceived, StreamEnded

KEY_ID, TEAM_ID, BUNDLE_ID = "KEY4567890", "TEAM567890", "com.example.ils"
KEY = ec.generate_private_key(ec.SECP256R1())
FOLDER = Path(sys.argv[1])
Reply = tuple[int, str]


def check_token(authorization: str) -> Reply | None:
    match = re.fullmatch(r"bearer ([\w-]+)\.([\w-]+)\.([\w-]+)", authorization)
    if not match:
        return 403, "MissingProviderToken"
    header, claims, signature = (base64.urlsafe_b64decode(part + "==") for part in match.groups())
    der = utils.encode_dss_signature(int.from_bytes(signature[:32]), int.from_bytes(signature[32:]))
    try:
        KEY.public_key().verify(der, f"{match[1]}.{match[2]}".encode(), ec.ECDSA(hashes.SHA256()))
    except InvalidSignature:
        return 403, "InvalidProviderToken"
    issuer, issued = json.loads(claims)["iss"], json.loads(claims)["iat"]
    if json.loads(header) != {"alg": "ES256", "kid": KEY_ID} or issuer != TEAM_ID or not isinstance(issued, int):
        return 403, "InvalidProviderToken"
    return None if 0 <= time.time() - issued < 3600 else (403, "ExpiredProviderToken")


def check_request(headers: dict[str, str], body: bytes) -> Reply | None:
    kind, priority = headers.get("apns-push-type"), headers.get("apns-priority", "10")
    path = re.fullmatch(r"/(sandbox|production)/3/device/[0-9a-f]+", headers[":path"])
    topic = BUNDLE_ID + (".push-type.liveactivity" if kind == "liveactivity" else "")
    rules = [
        (headers[":method"] == "POST", 405, "MethodNotAllowed"),
        (path, 404, "BadPath"),
        (path and path[1] == "sandbox", 400, "BadDeviceToken"),
        (kind in ("alert", "background", "liveactivity"), 400, "InvalidPushType"),
        (headers.get("apns-topic") == topic, 400, "DeviceTokenNotForTopic"),
        (priority == "5" or (priority == "10" and kind != "background"), 400, "BadPriority"),
        (headers.get("apns-expiration", "0").isdigit(), 400, "BadExpirationDate"),
        (len(headers.get("apns-collapse-id", "").encode()) <= 64, 400, "BadCollapseId"),
        (len(body) <= 4096, 413, "PayloadTooLarge"),
    ]
    return next(((status, reason) for holds, status, reason in rules if not holds), None)


def planned_reply() -> Reply:
    first, _, rest = (FOLDER / "refusals").read_text().partition("\n")
    if not first:
        return 200, ""
    (FOLDER / "refusals").write_text(rest)
    status, reason = first.split()
    return int(status), reason


def answer(headers: dict[str, str], body: bytes) -> Reply:
    status, reason = check_token(headers.get("authorization", "")) or check_request(headers, body) or planned_reply()
    with (FOLDER / "requests.jsonl").open("a") as log:
        log.write(json.dumps({"status": status, "headers": headers, "body": body.decode()}) + "\n")
    return status, reason


class Handler(BaseRequestHandler):
    def handle(self) -> None:
        connection = H2Connection(H2Configuration(client_side=False, header_encoding="utf-8"))
        connection.initiate_connection()
        headers, body = dict[str, str](), b""
        while received := self.request.recv(65536):
            for event in connection.receive_data(received):
                if isinstance(event, RequestReceived):
                    headers, body = {str(name): str(value) for name, value in event.headers}, b""
                elif isinstance(event, DataReceived):
                    body += event.data
                elif isinstance(event, StreamEnded):
                    status, reason = answer(headers, body)
                    connection.send_headers(event.stream_id, [(":status", str(status))], end_stream=not reason)
                    if reason:
                        connection.send_data(event.stream_id, json.dumps({"reason": reason}).encode(), end_stream=True)
            self.request.sendall(connection.data_to_send())


def main() -> None:
    FOLDER.mkdir()
    (FOLDER / "refusals").touch()
    pem = KEY.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (FOLDER / f"AuthKey_{KEY_ID}.p8").write_bytes(pem)
    with TCPServer(("127.0.0.1", 0), Handler) as server:
        print(server.server_address[1], flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
