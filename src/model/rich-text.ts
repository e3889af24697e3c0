// A lab's words as a tree. They never pass through HTML, so a stranger's lab can show only what is listed here.

export const RICH_TAGS = [
  ...['p', 'h3', 'h4', 'blockquote', 'pre', 'hr', 'br', 'ul', 'ol', 'li'],
  ...['table', 'thead', 'tbody', 'tr', 'th', 'td', 'strong', 'em', 's', 'code', 'a'],
] as const;

export interface RichElement<Leaf = string> {
  tag: (typeof RICH_TAGS)[number];
  /** A link's `https:` address. */
  href?: string;
  /** An ordered list's first number. */
  start?: number;
  children: RichText<Leaf>;
}

export type RichText<Leaf = string> = (Leaf | RichElement<Leaf>)[];
