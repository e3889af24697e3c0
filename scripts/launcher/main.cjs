// A lab that is named on VS Code's command line opens as text in a new profile, because the reader is not known yet.
const vscode = require('vscode');

exports.activate = async () => {
  const restored = vscode.window.tabGroups.all.some(({ tabs }) =>
    tabs.some(({ input }) => input instanceof vscode.TabInputCustom),
  );
  if (!restored) await vscode.commands.executeCommand('kafkaLab.openLab');
};
