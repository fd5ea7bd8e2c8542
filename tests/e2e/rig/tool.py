"""Stands in for each of Android's tools, and hands the call to the rig's process.

It is started for every tap, so it imports nothing that takes time to load.
"""

import _socket
import os
import sys
import time

folder, _, name = sys.argv[0].rpartition("/")
started = time.monotonic() - time.process_time()
link = _socket.socket(_socket.AF_UNIX)
link.connect(folder + "/rig.socket")
link.sendall("\0".join([str(started), name, *sys.argv[1:]]).encode())
link.shutdown(_socket.SHUT_WR)
with os.fdopen(link.fileno(), "rb", closefd=False) as reply:
    status, stderr_bytes = map(int, reply.readline().split())
    sys.stderr.buffer.write(reply.read(stderr_bytes))
    sys.stderr.flush()
    sys.stdout.buffer.write(reply.read())
sys.exit(status)
