// Turns a line of typed text into what a step takes. Text that does not fit stays text, for `checkStep` to refuse.

export const typedNumber = (text: string): number | string | undefined =>
  /^-?\d+$/.test(text) ? Number(text) : text || undefined;

export const typedList = (text: string): string[] =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter((item) => item !== '');

/** `a=1, b=x,y`: a value may hold commas, so only the next `name=` ends it. */
export function typedSettings(text: string): Record<string, string> | undefined {
  if (text === '') return undefined;
  const pairs = text.split(/[\s,;](?=[\w.]+\s*=)/).map((pair) => {
    const [name = '', ...value] = pair.split('=');
    return [name.trim(), value.join('=').trim().replace(/[,;]$/, '')] as const;
  });
  return Object.fromEntries(pairs);
}

/** The first of `c1`, `c2`, … that is not a key of `taken`. */
export function freeName(prefix: string, taken: object): string {
  let number = 1;
  while (Object.hasOwn(taken, `${prefix}${number}`)) number++;
  return `${prefix}${number}`;
}
