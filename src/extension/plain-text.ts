/**
 * Notifications, prompts and quick picks turn `[a](command:…)` into a link and `$(name)` into an icon, and have no
 * escape that works in all of them. A zero-width space keeps a user's text as text.
 */
export const plainText = (text: string): string => text.replace(/([\]$])\(/g, '$1\u200b(');
