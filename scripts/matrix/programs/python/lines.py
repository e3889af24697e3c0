"""The lines that scripts/matrix/client.ts describes."""

import sys
import threading
import time

HEADERS = [("origin", b"matrix")]


def to_send():
    for line in sys.stdin:
        line = line.rstrip("\n")
        key, _, value = line.partition(":")
        yield line, key.encode() or None, value.encode() or None


def report(line, error=None):
    if error:
        print(error, file=sys.stderr)
    else:
        sys.stdout.write(f"acked {line}\n")


def show(key, value, headers):
    key, value = ("NULL" if part is None else part.decode() for part in (key, value))
    print(f"record {key}:{value}:" + "".join(f"{name}={data.decode()}" for name, data in headers or []))
    if value.startswith("sleep-"):
        time.sleep(int(value[6:]) / 1000)


def input_is_open():
    reader = threading.Thread(target=sys.stdin.read, daemon=True)
    reader.start()
    return reader.is_alive
