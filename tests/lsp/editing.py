"""A real `uno lsp` behind pytest-lsp's client, which also checks each answer against what the
editor that it poses as supports.

The client has a thread and a loop of its own, since Playwright keeps one running in this thread.
"""

import asyncio
import sys
import threading
import time

import pytest_lsp
from lsprotocol import types


class Editor:
    def __init__(self, folder, posing_as, uno=(sys.executable, "-m", "unodsl")):
        self.folder, self.versions = folder, {}
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        config = pytest_lsp.ClientServerConfig([*uno, "lsp"])
        self.client = self.wait(config.start())
        self.client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
        capabilities = pytest_lsp.client_capabilities(posing_as)
        asking = types.InitializeParams(capabilities, root_uri=folder.as_uri())
        self.capabilities = self.wait(self.client.initialize_session(asking)).capabilities

    def wait(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(30)

    def tell(self, method, params):
        self.loop.call_soon_threadsafe(getattr(self.client, method), params)

    def ask(self, method, params):
        return self.wait(getattr(self.client, f"{method}_async")(params))

    def uri(self, name):
        return (self.folder / name).as_uri()

    def file(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def open(self, name, text):
        self.versions[name] = 1
        item = types.TextDocumentItem(self.uri(name), "yaml", 1, text)
        self.tell("text_document_did_open", types.DidOpenTextDocumentParams(item))

    def change(self, name, stretch, text):
        self.versions[name] += 1
        document = types.VersionedTextDocumentIdentifier(self.versions[name], self.uri(name))
        changes = [types.TextDocumentContentChangePartial(stretch, text)]
        self.tell("text_document_did_change", types.DidChangeTextDocumentParams(document, changes))

    def close(self, name):
        self.tell("text_document_did_close", types.DidCloseTextDocumentParams(self.file(name)))

    def diagnostics(self, name, *codes):
        """Waits until the file has just these."""
        deadline, found = time.monotonic() + 30, None
        while time.monotonic() < deadline:
            found = self.client.diagnostics.get(self.uri(name))
            if found is not None and tuple(each.code for each in found) == codes:
                return found
            time.sleep(0.02)
        raise AssertionError(found)

    def quit(self):
        self.wait(self.client.shutdown_session())
        self.wait(self.client.stop())
        self.loop.call_soon_threadsafe(self.loop.stop)
