// Starts `studioproc lsp` for trigger files.
const { spawnSync } = require("child_process");
const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const settings = workspace.getConfiguration("studioproc");
  const mud = settings.get("mud");
  const server = { command: settings.get("command"), args: mud ? ["lsp", "--mud", mud] : ["lsp"] };
  // The client's own message for this names neither the program nor the remedy.
  if (spawnSync(server.command, ["--version"]).error) {
    window.showErrorMessage(
      `Cannot run "${server.command}". Put its full path in the setting studioproc.command, and reload the window.`,
    );
    return;
  }
  client = new LanguageClient("studioproc", "Duris triggers", server, { documentSelector: [{ language: "studioproc" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();
