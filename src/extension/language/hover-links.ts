export const HOVER_COMMANDS = { tryConfig: 'kafkaLab.tryConfig', openLab: 'kafkaLab.openLab' };

/** A bracket, as in a file's name, would end the link, and VS Code decodes the arguments twice. */
export function commandLink(title: string, command: string, args: readonly unknown[]): string {
  const query = encodeURIComponent(JSON.stringify(args).replaceAll('%', '\\u0025'))
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
  return `[${title}](command:${command}?${query})`;
}
