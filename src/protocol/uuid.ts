// Kafka writes a UUID as 22 characters of URL-safe base64, and so do the decoded messages.

export const ZERO_UUID = 'AAAAAAAAAAAAAAAAAAAAAA';

export function uuidFromBytes(bytes: Uint8Array): string {
  return btoa(String.fromCharCode(...bytes))
    .slice(0, 22)
    .replaceAll('+', '-')
    .replaceAll('/', '_');
}

export function uuidToBytes(uuid: string): Uint8Array {
  return Uint8Array.from(atob(uuid.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0));
}
