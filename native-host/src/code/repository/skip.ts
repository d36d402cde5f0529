import { decodeText } from "../../store/text-file.ts";

export interface Skipped {
  path: string;
  reason: string;
}

export interface TextFile {
  path: string;
  text: string;
}

export function isSkipped<T extends object>(file: T | Skipped): file is Skipped {
  return "reason" in file;
}

const KEY_FILES = [
  /(^|\/)(\.env(rc|[.-][^/]*)?|[^/]*\.env|\.dev\.vars)$/i,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfvars|tfstate)$/i,
  /(^|\/)(id_(rsa|dsa|ecdsa|ed25519)[^/]*|[._]netrc|\.npmrc|\.pypirc|\.pgpass|\.htpasswd|\.git-credentials)$/i,
  /(^|\/)(credentials|secrets?|service[-_]?account[^/]*)(\.(json|ya?ml|toml|ini))?$/i,
  /(^|\/)\.(ssh|aws|gnupg)\//i,
];
const LOCKFILE = /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|[^/]*\.lockb?)$/i;
const BUILD_OUTPUT =
  /(^|\/)(node_modules|dist|coverage|__pycache__|\.next|\.nuxt)\/|^(build|out|target)\/|\.(min\.(js|css)|(js|css)\.map)$/i;

/** Why a file is never read, whoever asks. */
export function withheld(path: string): string | undefined {
  return KEY_FILES.some((pattern) => pattern.test(path)) ? "may hold keys" : undefined;
}

/** Why a file is passed over in a search or a diff. */
export function generated(path: string): string | undefined {
  if (LOCKFILE.test(path)) return "lockfile";
  return BUILD_OUTPUT.test(path) ? "build output" : undefined;
}

export function tooLarge(path: string, maxBytes: number): Skipped {
  return { path, reason: `over ${Math.round(maxBytes / 1000)} KB` };
}

// Requests are masked as a whole, but a private key that is cut into units or hunks would no longer be recognised.
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[\s\S]{0,20000}?-----END /g;

export function asText(path: string, bytes: Uint8Array): TextFile | Skipped {
  const text = decodeText(bytes).replaceAll("\r\n", "\n");
  if (text.includes("\0")) return { path, reason: "binary" };
  return { path, text: text.replace(PRIVATE_KEY, (block) => block.replace(/(?<!\\)[A-Za-z0-9+/=]{24,}/g, "MASKED")) };
}
