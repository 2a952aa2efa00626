// Starts `studioproc lsp` for trigger files.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const settings = workspace.getConfiguration("studioproc");
  const mud = settings.get("mud");
  const server = { command: settings.get("command"), args: mud ? ["lsp", "--mud", mud] : ["lsp"] };
  client = new LanguageClient("studioproc", "Duris triggers", server, { documentSelector: [{ language: "studioproc" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();
