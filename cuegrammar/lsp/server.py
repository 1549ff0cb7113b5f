"""Routes the protocol's messages to the features."""

import asyncio
import logging
import sys
from importlib.metadata import version

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from cuegrammar.editing.formatting import format_document
from cuegrammar.editing.lookup import EditError
from cuegrammar.lsp.acts import act_at, outline, rename_edits
from cuegrammar.lsp.buffer import Buffer
from cuegrammar.lsp.completion import TRIGGERS, completions
from cuegrammar.lsp.diagnostics import diagnostics, quick_fixes
from cuegrammar.lsp.hover import hover
from cuegrammar.lsp.pieces import LEGEND, semantic_tokens

_PAUSE_SECONDS = 0.02  # long enough for changes that are already queued to arrive

# Whole texts are sent: pygls applies partial changes by `str.splitlines`, which also ends a line at U+2028.
server = LanguageServer("cuegrammar", version("cuegrammar"), text_document_sync_kind=types.TextDocumentSyncKind.Full)
_buffers: dict[str, Buffer] = {}


def serve() -> None:
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_no_refusal)
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:  # pygls closes the stream that it is given
        server.start_io(stdout=output)


def _is_no_refusal(record: logging.LogRecord) -> bool:
    """pygls logs a traceback for each error that is sent to the editor."""
    return not (record.exc_info and isinstance(record.exc_info[1], JsonRpcException))


def _buffer(uri: str) -> Buffer:
    opened = server.workspace.get_text_document(uri)
    if uri not in _buffers or _buffers[uri].text != opened.source:
        _buffers[uri] = Buffer(opened.source, opened.filename or uri, opened.position_codec, _buffers.get(uri))
    return _buffers[uri]


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
async def _diagnose(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
    uri, asked = params.text_document.uri, params.text_document.version
    await asyncio.sleep(_PAUSE_SECONDS)
    if server.workspace.get_text_document(uri).version == asked:  # neither changed again nor closed
        found = diagnostics(_buffer(uri))
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, asked))


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _close(params: types.DidCloseTextDocumentParams) -> None:
    _buffers.pop(params.text_document.uri, None)
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def _format(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    buffer = _buffer(params.text_document.uri)
    return None if buffer.document.errors else buffer.edits_to(format_document(buffer.document))


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    return outline(_buffer(params.text_document.uri))


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=TRIGGERS))
def _complete(params: types.CompletionParams) -> list[types.CompletionItem]:
    return completions(_buffer(params.text_document.uri), params.position)


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    return hover(_buffer(params.text_document.uri), params.position.line)


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
    return act_at(_buffer(params.text_document.uri), params.position)


@server.feature(types.TEXT_DOCUMENT_RENAME)
def _rename(params: types.RenameParams) -> types.WorkspaceEdit:
    uri = params.text_document.uri
    try:
        return types.WorkspaceEdit({uri: rename_edits(_buffer(uri), params.position, params.new_name)})
    except EditError as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed) from None


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
def _fix(params: types.CodeActionParams) -> list[types.CodeAction]:
    return quick_fixes(_buffer(params.text_document.uri), params)


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)
def _highlight(params: types.SemanticTokensParams) -> types.SemanticTokens:
    return semantic_tokens(_buffer(params.text_document.uri))


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, LEGEND)
def _highlight_range(params: types.SemanticTokensRangeParams) -> types.SemanticTokens:
    rows = slice(params.range.start.line, params.range.end.line + 1)
    return semantic_tokens(_buffer(params.text_document.uri), rows)
