// Starts `changelint server`, which does all the work.
"use strict";

// On Windows, npm installs a command as a .cmd file, which Node.js itself does not start.
const spawn = require("cross-spawn");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// The server tells changelogs and fragments from other files. Without an extension for it, `.rst` is plain text.
const LANGUAGES = ["markdown", "mdx", "restructuredtext", "yaml", "json", "plaintext"];

let client;

async function start() {
  const command = vscode.workspace.getConfiguration("changelint").get("path");
  const options = { cwd: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath };
  // Tried first, since the client's own complaint names no remedy.
  const failure = await new Promise((resolve) => {
    spawn(command, ["--version"], { ...options, stdio: "ignore" })
      .on("error", resolve)
      .on("exit", (status) => resolve(status !== 0));
  });
  if (failure) {
    vscode.window.showErrorMessage(`Cannot run "${command}". Install changelint, or set changelint.path to it.`);
    return;
  }
  client = new LanguageClient(
    "changelint",
    async () => spawn(command, ["server"], options),
    { documentSelector: LANGUAGES.map((language) => ({ scheme: "file", language })) },
  );
  await client.start();
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

async function activate(context) {
  const restart = async (change) => {
    if (!change.affectsConfiguration("changelint.path")) return;
    await deactivate();
    await start();
  };
  context.subscriptions.push(vscode.workspace.onDidChangeConfiguration(restart));
  await start();
}

module.exports = { activate, deactivate };
