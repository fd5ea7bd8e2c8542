"""A real adb server of the rig's own, which looks for no other device."""

import contextlib
import os
import socket
import subprocess
from pathlib import Path

NO_DISCOVERY = {"ADB_EMU": "0", "ADB_MDNS": "0", "ADB_LOCAL_TRANSPORT_MAX_PORT": "5553", "LLK_EMULATOR_PORTS": "none"}
OTHER_DEVICES = ("ANDROID_SERIAL", "ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS")
# A user's config and what llk remembers would change the play.
USER_FOLDERS = ("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME")


class Server:
    def __init__(self, home: Path) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        # What a command needs to find this server, and no other.
        self.env = {name: value for name, value in os.environ.items() if name not in OTHER_DEVICES}
        self.env |= NO_DISCOVERY | dict.fromkeys(USER_FOLDERS, str(home))
        self.env["ANDROID_ADB_SERVER_PORT"] = str(self._port)

    def adb(self, *words: str, check: bool = True) -> None:
        subprocess.run(["adb", *words], env=self.env, capture_output=True, check=check, timeout=60)

    def stop(self) -> None:
        self.adb("kill-server", check=False)

    def announce(self, port: int) -> None:
        """Does as an emulator that has started. It is lost on a server that is down."""
        request = f"host:emulator:{port}"
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self._port)) as link:
            link.sendall(f"{len(request):04x}{request}".encode())
            link.recv(4)
