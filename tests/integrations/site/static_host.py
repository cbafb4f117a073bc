"""A plain web server on loopback, which has the built site in a folder of its own."""

import functools
import http.server
import sys
import threading
from pathlib import Path

SITE = Path(__file__).parents[3] / "site"


class StaticHost(http.server.ThreadingHTTPServer):
    def __init__(self, folder, site=SITE):
        handler = functools.partial(Handler, directory=folder)
        super().__init__(("127.0.0.1", 0), handler)
        self.link, self.fetched, self.missing = folder / "class-7b", set(), set()
        # The files whose names match this pattern cannot be had.
        self.withheld = None
        self.url = f"http://127.0.0.1:{self.server_port}/{self.link.name}/"
        self.deploy(site)

    def deploy(self, site):
        self.link.unlink(missing_ok=True)
        self.link.symlink_to(site)

    def handle_error(self, *details):
        # A page that is left in the middle of a download is no fault.
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(*details)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Handler(http.server.SimpleHTTPRequestHandler):
    def send_head(self):
        if self.server.withheld and Path(self.path).match(self.server.withheld):
            return self.send_error(503)
        return super().send_head()

    def log_request(self, code, size=None):
        paths = self.server.missing if code == 404 else self.server.fetched
        paths.add(Path(self.translate_path(self.path)))

    def log_error(self, *_):
        pass
