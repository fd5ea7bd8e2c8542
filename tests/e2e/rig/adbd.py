"""The device's end of the adb protocol, on a loopback port, for the real adb server to connect to."""

import contextlib
import socket
import struct
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rig.android import Android
from rig.background import in_background, serve
from rig.quirks import Quirk
from rig.shell import Shell
from rig.stream import Stream

USB_BYTES_PER_SECOND, WIFI_BYTES_PER_SECOND = 40e6, 6e6
# The command, its two arguments, the data's length and checksum, and the command inverted.
HEADER = struct.Struct("<4s5I")
VERSION_WITHOUT_CHECKSUMS = 0x01000001
BANNER = b"device::ro.product.name=rig;ro.product.model=Rig;ro.product.device=rig;features="


class Adbd:
    def __init__(self, android: Android, folder: Path) -> None:
        self._android, self._shell = android, Shell(android, folder / "bin")
        self._has_shell_v2 = android.release.sdk >= 24
        self._max_payload = 256 * 1024 if self._has_shell_v2 else 4096
        self._bytes_per_second = WIFI_BYTES_PER_SECOND if Quirk.SLOW_LINK in android.quirks else USB_BYTES_PER_SECOND
        self._links: list[socket.socket] = []
        self._unplugged_until = 0.0
        listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = listener.getsockname()[1]
        serve(listener, self._talk)

    def unplug(self, seconds: float) -> None:
        self._unplugged_until = time.monotonic() + seconds
        while self._links:
            with contextlib.suppress(OSError):
                self._links.pop().shutdown(socket.SHUT_RDWR)

    def _talk(self, link: socket.socket) -> None:
        if time.monotonic() < self._unplugged_until:
            link.close()
            return
        self._links.append(link)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        reader, sending = link.makefile("rb"), threading.Lock()
        streams: dict[int, Stream] = {}

        def send(first: int, second: int, command: bytes, data: bytes = b"") -> None:
            inverted = int.from_bytes(command, "little") ^ 0xFFFFFFFF
            with sending:
                link.sendall(HEADER.pack(command, first, second, len(data), 0, inverted) + data)

        try:
            while len(header := reader.read(HEADER.size)) == HEADER.size:
                command, theirs, ours, length, _, _ = HEADER.unpack(header)
                data = reader.read(length)
                if command == b"CNXN":
                    features = b"shell_v2,cmd" if self._has_shell_v2 else b""
                    send(VERSION_WITHOUT_CHECKSUMS, self._max_payload, b"CNXN", BANNER + features)
                elif ours in streams:
                    streams[ours].hear(command, data)
                elif command == b"OPEN" and (service := self._service(data.rstrip(b"\0").decode())):
                    ours = len(streams) + 1
                    streams[ours] = Stream(partial(send, ours, theirs), self._max_payload, self._bytes_per_second)
                    send(ours, theirs, b"OKAY")
                    in_background(partial(service, streams[ours]))
                elif command == b"OPEN":
                    send(0, theirs, b"CLSE")
        finally:
            for stream in streams.values():
                stream.hear(b"CLSE")

    def _service(self, request: str) -> Callable[[Stream], None] | None:
        kind, _, rest = request.partition(":")
        name, *options = kind.split(",")
        if name == "tcp" and rest == str(self._android.monkey.port):
            return self._talk_to_monkey
        if name == "exec" or (name == "shell" and (self._has_shell_v2 or not options)):
            return lambda stream: self._shell.run(stream, rest, in_packets="v2" in options)
        return None

    def _talk_to_monkey(self, stream: Stream) -> None:
        pending = b""
        for data in stream:
            *lines, pending = (pending + data).split(b"\n")
            if not all(self._android.monkey.obey(line.decode(), stream.write) for line in lines):
                break
        stream.close()
