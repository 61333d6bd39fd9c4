const { commands, window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

async function start() {
  await deactivate();
  const settings = workspace.getConfiguration("uno");
  const command = settings.get("command", "uno");
  /** @type {string[]} */
  const plugins = settings.get("plugins", []);
  const args = ["lsp", ...plugins.flatMap((file) => ["--plugin", file])];
  // The server tells rule files from other YAML, and is silent about the rest.
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "yaml" }));
  client = new LanguageClient("uno", "UNO rules", { command, args }, { documentSelector });
  try {
    await client.start();
  } catch {
    window.showErrorMessage(`Cannot run "${command} lsp". Put its full path in uno.command.`);
  }
}

/** @param {import("vscode").ExtensionContext} context */
async function activate(context) {
  context.subscriptions.push(
    commands.registerCommand("uno.restart", start),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("uno") && start()),
  );
  await start();
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
  client = undefined;
}

module.exports = { activate, deactivate };
