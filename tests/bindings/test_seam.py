"""The engine runs no Python code but `__index__`, so no exit can unwind a thread through it."""

import re
import sys

from minesweeper import _core
from support.every_call import every_call
from support.helpers import run_python
from support.paths import ROOT


def test_the_engine_runs_no_python_but_an_index():
    calls, callers, run_by_the_engine = list(every_call(lambda name: None)), [], set()

    def is_native(function):
        home = function.__qualname__.partition(".")[0]
        return hasattr(_core, home) and function.__module__ in (None, _core.__name__)

    def watch(frame, event, function):
        if event == "call" and callers and callers[-1] == "engine":
            run_by_the_engine.add((frame.f_code.co_name, frame.f_locals.get("name")))
        if event in ("call", "c_call"):
            callers.append("engine" if event == "c_call" and is_native(function) else "other")
        elif callers:
            callers.pop()

    assert len(calls) > 500
    for call in calls:
        call()  # The first error of each class imports that class.
        sys.setprofile(watch)
        try:
            call()
        finally:
            sys.setprofile(None)
            callers.clear()
    assert run_by_the_engine == {("<lambda>", "index")}


def test_daemon_threads_in_every_call_do_not_spoil_the_exit():
    waiting = run_python("""
        import sys, threading, time
        from support.every_call import every_call
        state, waiting = threading.local(), []
        def notice(name, sleep=time.sleep):
            # A thread stays inside the call, asking for the interpreter back, until it exits.
            state.looks -= 1
            if state.looks == 0:
                waiting.append(name), state.settled.set()
                while True:
                    sleep(0.3)
        def run(call, looks, settled):
            state.looks, state.settled = looks, settled
            try:
                call()
            finally:
                settled.set()
        for call in every_call(notice):
            settled = threading.Event()
            threading.Thread(target=run, args=(call, 1, settled), daemon=True).start()
            settled.wait()
        # This holds the interpreter in the middle of its exit, for the threads to wake up then.
        sys.lingering = type("Lingering", (), {"__del__": lambda _, sleep=time.sleep: sleep(0.7)})()
        print(waiting.count("index"), len(waiting))
    """)
    in_index, in_all = map(int, waiting.split())
    assert 50 < in_index < in_all


def test_rust_imports_nothing_but_the_exceptions():
    rust = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.rs"))
    assert "import_exception!(minesweeper, FormatError)" in rust
    assert re.findall(r"\.import\(|PyModule::import|\.call(?:_method)?[01]?\(", rust) == []
