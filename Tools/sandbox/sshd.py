"""A real OpenSSH server on loopback with its own host key, user, password and home. Linux only.

The user exists only through nss_wrapper and the password through pam_wrapper: the machine's accounts play no part.

As a program it takes the arguments of `SSHServer` as one JSON object, and prints `SSHServer.details` as a line of JSON.
Each line of input then names a method (kill, start, freeze, thaw, change_host_key) and is answered in the same way.
"""

import contextlib
import json
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

PATIENCE_SECONDS = 20
STAND_IN_ID = 4242


class SSHServer:
    user = "tester"
    password = "correct hörse battery"
    code = "314159"

    def __init__(
        self,
        home: Path | str | None = None,
        environment: Mapping[str, str] | None = None,
        settings: Sequence[str] = (),
        host_key_type: str = "ed25519",
        asks_for_code: bool = False,
    ) -> None:
        """`environment` is what each login gets. `settings` are lines of sshd_config, which override those here.

        With `asks_for_code`, keyboard-interactive asks for `code` after the password.
        """
        self.folder = Path(tempfile.mkdtemp(prefix="ils-sshd-")).resolve()
        self.home = Path(home or self.folder / "home")
        self.home.mkdir(exist_ok=True)
        self.host_key_type = host_key_type
        self.port = free_port()
        self.process: subprocess.Popen[bytes] | None = None
        self.launcher = unprivileged_launcher()
        self.key = self.make_key("user_key", "ed25519").read_text()
        self.authorized_keys = Path(shutil.copy(self.folder / "user_key.pub", self.folder / "authorized_keys"))
        self.change_host_key()
        self.accounts = self.write_accounts()
        self.write_pam_service([self.password, self.code] if asks_for_code else [self.password])
        self.write_configuration(environment or {}, settings)
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def details(self) -> dict[str, object]:
        names = ("port", "user", "password", "code", "key", "fingerprint")
        paths = {"home": self.home, "folder": self.folder, "authorizedKeys": self.authorized_keys}
        return {name: getattr(self, name) for name in names} | {name: str(path) for name, path in paths.items()}

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def start(self) -> None:
        """Starts sshd, after `kill` on the same port, and waits until it listens."""
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [*self.launcher, "/usr/sbin/sshd", "-D", "-e", "-f", self.folder / "sshd_config"],
                env={
                    **self.accounts,
                    "LD_PRELOAD": "libpam_wrapper.so:libnss_wrapper.so",
                    "PAM_WRAPPER": "1",
                    "PAM_WRAPPER_SERVICE_DIR": str(self.folder / "pam"),
                },
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "Server listening" not in self.log:
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"sshd did not start: {self.log}")
            time.sleep(0.01)

    def kill(self) -> None:
        """Kills sshd and every connection abruptly. Detached processes, such as tmux, keep running."""
        self.signal_all(signal.SIGKILL)
        if self.process:
            self.process.wait()
        self.process = None
        # pam_wrapper copies the service to one of a few fixed names for each process, and a killed one leaves it there.
        for service in Path("/tmp").glob("pam.?/sshd"):
            with contextlib.suppress(OSError):
                if str(self.folder) in service.read_text():
                    shutil.rmtree(service.parent)

    def freeze(self) -> None:
        """Leaves the connections open and silent, as a lost network does."""
        self.signal_all(signal.SIGSTOP)

    def thaw(self) -> None:
        self.signal_all(signal.SIGCONT)

    def change_host_key(self) -> None:
        """Takes effect at the next start."""
        key = self.make_key("host_key", self.host_key_type)
        self.fingerprint = subprocess.check_output(["ssh-keygen", "-lf", key], text=True).split()[1]

    def close(self) -> None:
        self.kill()
        for tmux in self.folder.glob("tmux-*/*"):
            subprocess.run(["tmux", "-S", tmux, "kill-server"], capture_output=True, check=False)
        shutil.rmtree(self.folder, ignore_errors=True)

    def signal_all(self, how: signal.Signals) -> None:
        for pid in family(self.process.pid) if self.process else []:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, how)

    def make_key(self, name: str, kind: str) -> Path:
        key = self.folder / name
        key.unlink(missing_ok=True)
        subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", "", "-C", name, "-f", key], check=True)
        return key

    def write_accounts(self) -> dict[str, str]:
        uid, gid = (STAND_IN_ID, STAND_IN_ID) if self.launcher else (os.getuid(), os.getgid())
        users = f"{self.user}:*:{uid}:{gid}::{self.home}:/bin/bash\nsshd:*:65534:65534::/run/sshd:/bin/false\n"
        (self.folder / "passwd").write_text(users)
        # With a tty group, sshd would try to give it each terminal, and fail.
        (self.folder / "group").write_text(f"{self.user}:x:{gid}:\n")
        return {"NSS_WRAPPER_PASSWD": str(self.folder / "passwd"), "NSS_WRAPPER_GROUP": str(self.folder / "group")}

    def write_pam_service(self, secrets: Sequence[str]) -> None:
        module = next(Path("/usr/lib").glob("*/pam_wrapper/pam_matrix.so"), None)
        if not module:
            raise RuntimeError("The package libpam-wrapper is missing.")
        lines = ["account required pam_permit.so", "session required pam_permit.so"]
        for number, secret in enumerate(secrets):
            database = self.folder / f"secret{number}"
            database.write_text(f"{self.user}:{secret}:sshd\n", encoding="utf-8")
            lines.append(f"auth requisite {module} passdb={database}")
        (self.folder / "pam").mkdir()
        (self.folder / "pam/sshd").write_text("\n".join(lines) + "\n")
        (self.folder / "pam/other").write_text("auth required pam_deny.so\n")

    def write_configuration(self, environment: Mapping[str, str], settings: Sequence[str]) -> None:
        variables = {
            "PATH": "/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "TMUX_TMPDIR": str(self.folder),
            "LD_PRELOAD": "libnss_wrapper.so",
            # A program that is built with a sanitizer would not start otherwise.
            "NSS_WRAPPER_DISABLE_DEEPBIND": "1",
            **self.accounts,
            **environment,
        }
        # /etc/profile would put the machine's own programs back on the path.
        with (self.home / ".profile").open("a") as profile:
            profile.write(f"PATH={shlex.quote(variables['PATH'])}\nPS1='ready$ '\n")
        lines = [
            *settings,
            f"ListenAddress 127.0.0.1:{self.port}",
            f"HostKey {self.folder}/host_key",
            f"AuthorizedKeysFile {self.authorized_keys}",
            "PidFile none",
            "StrictModes no",
            "UsePAM yes",
            "PermitRootLogin yes",
            "PrintMotd no",
            "PrintLastLog no",
            "LogLevel VERBOSE",
            # Not internal-sftp: that closes nss_wrapper's file, which may then rewind a folder that is being listed.
            "Subsystem sftp /usr/lib/openssh/sftp-server",
            "SetEnv "
            + " ".join(json.dumps(f"{name}={value}", ensure_ascii=False) for name, value in variables.items()),
        ]
        (self.folder / "sshd_config").write_text("\n".join(lines) + "\n")


def unprivileged_launcher() -> list[str]:
    """Root becomes an ordinary user in a namespace, where sshd needs nothing of the machine and permissions count."""
    if os.getuid() != 0:
        return []
    launcher = ["/usr/bin/unshare", f"--map-user={STAND_IN_ID}", f"--map-group={STAND_IN_ID}"]
    if subprocess.run([*launcher, "true"], capture_output=True, check=False).returncode == 0:
        return launcher
    # Where namespaces are not allowed, sshd stays root, and insists on this empty folder.
    Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
    return []


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def family(root: int) -> list[int]:
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True)
    parents = {int(pid): int(parent) for pid, parent in map(str.split, table.splitlines())}
    members = [root]
    for member in members:
        members.extend(pid for pid, parent in parents.items() if parent == member)
    return members


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with SSHServer(**json.loads(sys.argv[1] if sys.argv[1:] else "{}")) as server:
        print(json.dumps(server.details), flush=True)
        for line in sys.stdin:
            getattr(server, line.strip())()
            print(json.dumps(server.details), flush=True)


if __name__ == "__main__":
    main()
