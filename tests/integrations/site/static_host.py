"""A plain web server on loopback, which has the built site in a folder of its own."""

import functools
import http.server
import threading
from pathlib import Path

SITE = Path(__file__).parents[3] / "site"


class StaticHost(http.server.ThreadingHTTPServer):
    def __init__(self, folder, site=SITE):
        handler = functools.partial(Handler, directory=folder)
        super().__init__(("127.0.0.1", 0), handler)
        self.link, self.fetched, self.missing = folder / "class-7b", set(), set()
        self.url = f"http://127.0.0.1:{self.server_port}/{self.link.name}/"
        self.deploy(site)

    def deploy(self, site):
        self.link.unlink(missing_ok=True)
        self.link.symlink_to(site)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Handler(http.server.SimpleHTTPRequestHandler):
    def log_request(self, code, size=None):
        paths = self.server.missing if code == 404 else self.server.fetched
        paths.add(Path(self.translate_path(self.path)))

    def log_error(self, *_):
        pass
