"""Starting and watching other processes."""

import contextlib
import multiprocessing
import subprocess


def lingering_children():
    """Those that do not end by themselves, given time."""
    for child in multiprocessing.active_children():
        child.join(30)
    return multiprocessing.active_children()


@contextlib.contextmanager
def screen(width, height):
    command = f"Xvfb -displayfd 1 -screen 0 {width}x{height}x24 -nolisten tcp -noreset".split()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            stop(server)


def stop(server):
    """Xvfb can miss a signal that comes just as it goes to sleep, and then sleeps for ten minutes."""
    while server.poll() is None:
        server.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            server.wait(1)
