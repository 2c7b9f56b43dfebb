import subprocess
import sys

from game.paths import LEVELS

PARENT = """
import threading
from game.processes import Child

def serve(connection):
    print("serving", flush=True)
    threading.Event().wait(120)  # not listening to its connection, as in a long chunk

if __name__ == "__main__":
    child = Child(serve)
    threading.Event().wait(120)
"""


def test_a_busy_child_ends_when_its_parent_is_killed(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(LEVELS.parent))
    script = tmp_path / "parent.py"
    script.write_text(PARENT)
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        assert parent.stdout.readline().strip() == b"serving"
        parent.kill()
        # The child shares these pipes, so they close only when it has ended too.
        assert parent.communicate(timeout=60) == (b"", b"")


UNGUARDED = """
from game.processes import Child

print("the script runs", flush=True)
GREETING = "hello"

def greet(connection):
    connection.send(GREETING)

def pass_on(connection):
    grandchild = Child(greet)
    connection.send(grandchild.connection.recv())

child = Child(pass_on)
print(child.connection.recv())
"""


def test_a_script_with_no_guard_runs_once_and_a_child_can_have_a_child(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(LEVELS.parent))
    (script := tmp_path / "script.py").write_text(UNGUARDED)
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (result.stdout, result.stderr) == ("the script runs\nhello\n", "")
