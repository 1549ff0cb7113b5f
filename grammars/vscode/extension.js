// Starts `cuegrammar lsp` for rule files. The colours come from cues.tmLanguage.json, and need no server.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function start() {
  const command = vscode.workspace.getConfiguration("cuegrammar").get("path");
  client = new LanguageClient("cuegrammar", { command, args: ["lsp"] }, { documentSelector: [{ language: "cues" }] });
  try {
    await client.start();
  } catch {
    const cure = "Install cuegrammar with its lsp extra, and put it on the PATH or in the setting cuegrammar.path.";
    vscode.window.showErrorMessage(`"${command} lsp" did not start. ${cure}`);
  }
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

exports.activate = (context) => {
  const restart = (change) => change.affectsConfiguration("cuegrammar.path") && stop().then(start);
  context.subscriptions.push(vscode.workspace.onDidChangeConfiguration(restart));
  return start();
};

exports.deactivate = stop;
