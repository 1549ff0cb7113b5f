"""The least of an editor: one file, open in a language client that counts in UTF-16."""

import asyncio
import re

import pytest_lsp
from lsprotocol import types

from tests.paths import CUEGRAMMAR

URI = "untitled:acts.cues"
FILE = types.TextDocumentIdentifier(URI)


def _client():
    """Queues diagnostics: `wait_for_notification` would miss the second of two that arrive together."""
    client = pytest_lsp.LanguageClient()
    client.published = asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: client.published.put_nowait(params))
    client.feature(types.WINDOW_SHOW_MESSAGE)(lambda params: client.messages.append(params))
    return client


SERVER = pytest_lsp.ClientServerConfig([*CUEGRAMMAR, "lsp", "--stdio"], client_factory=_client)


async def initialise(client):
    return await client.initialize_session(types.InitializeParams(capabilities=types.ClientCapabilities()))


class Editor:
    def __init__(self, client):
        self.client, self.text, self.version = client, "", 0

    def send(self, text):
        """Open the file with this text, or change it to this text."""
        self.text = text
        self.version += 1
        if self.version == 1:
            item = types.TextDocumentItem(URI, "cues", self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        else:
            file = types.VersionedTextDocumentIdentifier(self.version, URI)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(file, [change]))

    async def write(self, text):
        self.send(text)
        return await self.diagnostics(self.version)

    async def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(FILE))
        return await self.diagnostics(None)

    async def diagnostics(self, version):
        while True:
            published = await asyncio.wait_for(self.client.published.get(), timeout=60)
            if published.version == version:
                return list(published.diagnostics)

    def after(self, needle):
        """The position just after the first occurrence of a text."""
        lines = self.text[: self.text.index(needle) + len(needle)].split("\n")
        return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)

    def at(self, span):
        return self.text[self._offset(span.start) : self._offset(span.end)]

    def applied(self, edits):
        text = self.text
        for edit in sorted(edits, key=lambda edit: self._offset(edit.range.start), reverse=True):
            text = text[: self._offset(edit.range.start)] + edit.new_text + text[self._offset(edit.range.end) :]
        return text

    def _offset(self, position):
        start = [0, *(end.end() for end in re.finditer("\n", self.text))][position.line]
        return start + len(self.text[start:].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le"))

    async def format(self):
        options = types.FormattingOptions(tab_size=2, insert_spaces=True)
        return await self.client.text_document_formatting_async(types.DocumentFormattingParams(FILE, options))

    async def outline(self):
        return await self.client.text_document_document_symbol_async(types.DocumentSymbolParams(FILE))

    async def complete(self, needle):
        return await self.client.text_document_completion_async(types.CompletionParams(FILE, self.after(needle)))

    async def hover(self, needle):
        return await self.client.text_document_hover_async(types.HoverParams(FILE, self.after(needle)))

    async def prepare_rename(self, needle):
        return await self.client.text_document_prepare_rename_async(types.PrepareRenameParams(FILE, self.after(needle)))

    async def rename(self, needle, name):
        edit = await self.client.text_document_rename_async(types.RenameParams(FILE, self.after(needle), name))
        return edit.changes[URI]

    async def fixes(self, needle):
        cursor = types.Range(self.after(needle), self.after(needle))
        request = types.CodeActionParams(FILE, cursor, types.CodeActionContext([]))
        return {fix.title: fix.edit.changes[URI] for fix in await self.client.text_document_code_action_async(request)}

    async def highlight(self, span=None):
        if span:
            request = types.SemanticTokensRangeParams(FILE, span)
            return await self.client.text_document_semantic_tokens_range_async(request)
        return await self.client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(FILE))
