"""The device's shell: Android's own mksh and toybox, which see only the tools that a phone has."""

import os
import shutil
import signal
import socket
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from rig.android import Android, Output
from rig.background import in_background, serve
from rig.stream import Stream

TOYBOX_TOOLS = ("cat", "echo", "grep", "sleep", "true")
STDIN, STDOUT, STDERR, EXIT = range(4)
PACKET_HEADER = struct.Struct("<BI")


class Shell:
    def __init__(self, android: Android, folder: Path) -> None:
        self._android, self._folder = android, folder
        folder.mkdir()
        stand_in = f"#!{sys.executable} -SI\n" + Path(__file__).with_name("tool.py").read_text()
        for name in android.tools:
            (folder / name).write_text(stand_in)
            (folder / name).chmod(0o755)
        programs = {"sh": "mksh"} | dict.fromkeys(TOYBOX_TOOLS, "toybox")
        if android.release.sdk >= 26:
            programs["gzip"] = "gzip"
        for name, program in programs.items():
            (folder / name).symlink_to(shutil.which(program) or program)
        listener = socket.socket(socket.AF_UNIX)
        listener.bind(str(folder / "rig.socket"))
        serve(listener, self._answer_tool)

    def _answer_tool(self, link: socket.socket) -> None:
        with link, link.makefile("rb") as call:
            start, name, *args = call.read().decode().split("\0")
            try:
                output = self._android.tools[name](args, float(start))
            except (ValueError, IndexError):
                output = Output(stderr=f"Error: Invalid arguments for command: {name}\n".encode(), status=1)
            link.sendall(b"%d %d\n" % (output.status, len(output.stderr)) + output.stderr + output.stdout)

    def run(self, stream: Stream, command: str, in_packets: bool) -> None:
        """Packets keep stderr apart and carry the exit status, as `shell,v2` does."""
        child = subprocess.Popen(
            [self._folder / "sh", "-c", command],
            env={"PATH": str(self._folder)},
            cwd=self._folder,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if in_packets else subprocess.STDOUT,
            start_new_session=True,
        )

        def send(channel: int, data: bytes) -> None:
            stream.write(PACKET_HEADER.pack(channel, len(data)) + data if in_packets else data)

        def drain(source: IO[bytes] | None, channel: int) -> None:
            while source and (data := source.read(1 << 20)):
                send(channel, data)

        def feed() -> None:
            assert child.stdin
            for data in typed_in_packets(stream) if in_packets else stream:
                child.stdin.write(data)
            if child.poll() is None:
                os.killpg(child.pid, signal.SIGHUP)

        with child:
            in_background(feed)
            errors = in_background(lambda: drain(child.stderr, STDERR))
            drain(child.stdout, STDOUT)
            errors.join()
        if in_packets:
            send(EXIT, bytes([child.returncode & 255]))
        stream.close()


def typed_in_packets(stream: Stream) -> Iterator[bytes]:
    pending = b""
    for data in stream:
        pending += data
        while len(pending) >= PACKET_HEADER.size:
            channel, length = PACKET_HEADER.unpack_from(pending)
            end = PACKET_HEADER.size + length
            if len(pending) < end:
                break
            if channel == STDIN:
                yield pending[PACKET_HEADER.size : end]
            pending = pending[end:]
