import * as vscode from 'vscode';
import type { Shade } from './hover-picture';
import { HOVER_COMMANDS } from './hover-links';

export function shade(): Shade {
  const { Dark, Light, HighContrast, HighContrastLight } = vscode.ColorThemeKind;
  const shades = {
    [Dark]: 'dark',
    [Light]: 'light',
    [HighContrast]: 'contrast-dark',
    [HighContrastLight]: 'contrast-light',
  } as const;
  return shades[vscode.window.activeColorTheme.kind];
}

/** Its links may run the hover's own commands, and no other. */
export function toHover(parts: readonly string[], range?: vscode.Range): vscode.Hover {
  const isTrusted = { enabledCommands: Object.values(HOVER_COMMANDS) };
  return new vscode.Hover(
    parts.map((part) => Object.assign(new vscode.MarkdownString(part), { isTrusted })),
    range,
  );
}
