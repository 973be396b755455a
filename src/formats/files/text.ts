import { fail } from './address';

/** UTF-8, unless a byte order mark or an XML declaration says otherwise. */
export function decodeText(buffer: ArrayBuffer, url: URL): string {
  const start = String.fromCharCode(...new Uint8Array(buffer).subarray(0, 100));
  const declared = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(start)?.[1];
  const encoding = start.startsWith('\xff\xfe') ? 'utf-16le' : start.startsWith('\xfe\xff') ? 'utf-16be' : declared;
  try {
    return new TextDecoder(encoding).decode(buffer);
  } catch {
    return fail(url, `its encoding, ${encoding}, is unknown. Save it in UTF-8.`);
  }
}

/** The content tells XML from JSON, whatever the extension. */
export function isXml(text: string): boolean {
  return /^\s*</.test(text);
}

export function parseJson(text: string, url: URL): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return fail(url, `it is cut short, or is not JSON (${(error as Error).message}). Export it again.`);
  }
}

/** The root element. */
export function parseXml(text: string, url: URL): Element {
  if (text.includes('<!ENTITY')) fail(url, 'it declares XML entities, which editors never write. Remove them.');
  if (!globalThis.DOMParser) fail(url, 'a worker cannot parse XML. Export it as JSON.');
  const parsed = new DOMParser().parseFromString(text.trimStart(), 'text/xml');
  const error = parsed.querySelector('parsererror');
  if (error) {
    const detail = (error.querySelector('div') ?? error).textContent?.trim();
    fail(url, `it is cut short, or is not XML (${detail}). Export it again.`);
  }
  return parsed.documentElement;
}
