// From a value in a file to what the client receives.
import { durationMs, isDuration } from '../model/duration';
import type { Unit } from '../settings/clients';

/** What the shell, Compose, Spring, Maven, Helm, Jinja, Kubernetes, Octopus or a person is to fill in. */
const PLACEHOLDER = /\$[{(\w]|\{\{|\{%|#\{|%\(|^\s*[@%<{[]|^__\w+__$|^ENC\(/;

export interface Reading {
  text: string | undefined;
  fallback?: string;
}

export function readText(text: string | undefined): Reading {
  if (text === undefined || text === '') return { text: undefined };
  if (!PLACEHOLDER.test(text)) return { text };
  return { text: undefined, fallback: /^\$\{[\w.-]{1,200}(?::-?|:=)([\w.-]{1,40})\}$/.exec(text.trim())?.[1] };
}

/** `4s` and `PT4S`, as Spring reads them. Go reads the first alike. */
export function durationOf(text: string): number | undefined {
  const lower = text.trim().toLowerCase();
  if (isDuration(lower)) return durationMs(lower);
  const iso = /^p(?=.)(?:(\d+)d)?(?:t(?=.)(?:(\d+)h)?(?:(\d+)m)?(?:(\d+(?:\.\d{1,3})?)s)?)?$/.exec(lower);
  if (!iso) return undefined;
  const [, days = 0, hours = 0, minutes = 0, seconds = 0] = iso;
  return Math.round((((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000);
}

function sizeOf(text: string): number | undefined {
  const [, amount, prefix = ''] = /^(\d+) ?([KMGT]?)B$/.exec(text.trim()) ?? [];
  return amount === undefined ? undefined : Number(amount) * 1024 ** ['', 'K', 'M', 'G', 'T'].indexOf(prefix);
}

export const isWhole = (text: string): boolean => /^[+-]?\d+$/.test(text.trim());

/** In milliseconds or bytes. A Go duration comes as its number of nanoseconds. */
export function inKafkasUnit(text: string, unit: Unit): string | undefined {
  if (unit === 'go-duration') return isWhole(text) ? String(Number(text) / 1e6) : undefined;
  if (isWhole(text)) return text.trim();
  return (unit === 'spring-size' ? sizeOf(text) : durationOf(text))?.toString();
}
