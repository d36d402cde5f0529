import { REDACTED, redactPatterns } from "../../../../packages/core/src/table/redact.ts";
import { clip, oneLine } from "../../../../packages/core/src/text/clip.ts";
import { labelsOf } from "./labels.ts";
import { perTask } from "./memo.ts";
import { isTextField } from "./state.ts";
import { attr, closest, matches, read, referencedBy } from "./tree.ts";
import { styleOf } from "./visible.ts";

const SECRET_AUTOCOMPLETE = /password|one-time-code|cc-number|cc-csc/i;
const SECRET_WORDS =
  /pass ?(?:word|wd|code|phrase|wort)|\b(?:pwd?|pass|t?otp|2fa|mfa|cv[vc]2?|csc|pin(?! ?code))\b|one time|(?:verification|security|authenticat\w+|auth|sms|recovery|backup|digit) code|(?:card|cc) ?(?:number|num|no)\b|mot de passe|contraseña|密[码碼]|[验驗][证證][码碼]|卡[号號]|비밀\s?번호|인증\s?(?:번호|코드)|카드\s?번호|パスワード|暗証番号/i;
/** A shorter value would match all over a page. Its own field is redacted whatever its length. */
const SHORTEST_SOUGHT = 4;
const LONGEST_HINT = 60;

/** A field stays secret once it has been, since "show password" makes it a plain one. */
const secretFields = new WeakSet<Element>();
const typedSecrets = new Set<string>();
const shadowRoots = new Set<WeakRef<ShadowRoot>>();
const notedRoots = new WeakSet<ShadowRoot>();

function hintsOf(field: Element): string[] {
  // The boxes of a code that is split into digits are named by the group around them.
  const group =
    attr(field, "maxlength") === "1" && closest(field, (one) => matches(one, "fieldset, [role=group], form"));
  const own = ["name", "id", "aria-label", "placeholder", "title"].map((name) => attr(field, name));
  const labels = [...labelsOf(field), ...referencedBy(field, "aria-labelledby")].map((label) =>
    read(label, "textContent"),
  );
  const around = group ? [attr(group, "aria-label"), read(group, "textContent")?.trim().slice(0, LONGEST_HINT)] : [];
  return [...own, ...labels, ...around]
    .map((hint) => hint?.trim() ?? "")
    .filter((hint) => hint && hint.length <= LONGEST_HINT)
    .map((hint) => hint.replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, " "));
}

function looksSecret(field: HTMLInputElement | HTMLTextAreaElement): boolean {
  if (field.type === "password" || SECRET_AUTOCOMPLETE.test(attr(field, "autocomplete") ?? "")) return true;
  if (/disc|circle|square/.test(styleOf(field).getPropertyValue("-webkit-text-security"))) return true;
  return /^(?:text|tel|number)$/.test(field.type) && hintsOf(field).some((hint) => SECRET_WORDS.test(hint));
}

/** Whether a field is for a password, a one-time code or a card number. */
export function isSecretField(element: Element): boolean {
  if (isTextField(element) && !secretFields.has(element) && looksSecret(element)) secretFields.add(element);
  return secretFields.has(element);
}

/** Has `text` redacted from now on, wherever this document shows it, and `field` whatever it holds. */
export function addSecret(text: string, field?: Element): void {
  typedSecrets.add(text);
  if (field) secretFields.add(field);
  noteSecrets();
}

/** Has the secret fields of a shadow root count too. */
export function noteShadowRoot(root: ShadowRoot): void {
  if (notedRoots.has(root)) return;
  notedRoots.add(root);
  shadowRoots.add(new WeakRef(root));
}

function allFields(): HTMLInputElement[] {
  const fields = [...document.getElementsByTagName("input")];
  for (const held of shadowRoots) {
    const root = held.deref();
    if (root) fields.push(...root.querySelectorAll("input"));
    else shadowRoots.delete(held);
  }
  return fields;
}

/** Every form in which a secret may stand in the page, longest first. */
function soughtTexts(): string[] {
  const secrets = [...typedSecrets];
  for (const field of allFields()) {
    const { value, type } = field;
    if ((type === "password" || value.length >= SHORTEST_SOUGHT) && isSecretField(field)) secrets.push(value);
  }
  const forms = secrets.flatMap((secret) => {
    const encoded = new URLSearchParams({ "": secret }).toString().slice(1);
    return [oneLine(secret), secret, encoded, encodeURIComponent(secret.toWellFormed())].filter(
      () => oneLine(secret).length >= SHORTEST_SOUGHT,
    );
  });
  return [...new Set(forms)].sort((one, other) => other.length - one.length);
}

const sought = perTask<{ texts?: string[] }>(() => ({}));

/** Has `redact` look at the secret fields again. It does so by itself once in each task. */
export function noteSecrets(): void {
  sought().texts = undefined;
}

export function redact(text: string): string {
  const known = sought();
  known.texts ??= soughtTexts();
  return redactPatterns(known.texts.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text));
}

/** Page text as it may leave the page. It is redacted before it is cut, so that no part of a secret is left. */
export function tidy(text: string, length: number): string {
  return text && clip(redact(oneLine(text)), length);
}

let passwordWatch: MutationObserver | undefined;

/** Catches a password field that appears and is unmasked between two calls, until `connection` ends. */
export function watchPasswords(connection: AbortSignal): void {
  if (passwordWatch) return;
  passwordWatch = new MutationObserver((records) => {
    for (const { target, oldValue } of records) {
      if (oldValue?.toLowerCase() === "password") secretFields.add(target as Element);
    }
  });
  passwordWatch.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
  connection.addEventListener("abort", () => {
    passwordWatch?.disconnect();
    passwordWatch = undefined;
  });
}
