export const REDACTED = "[redacted]";

const CARD_SHAPES = [
  /(?<![\d.])[2-6]\d{12,18}(?!\d)/g,
  /(?<!\d)[2-6]\d{3}([\s.-])\d{4}\1\d{4}\1\d{4}\1\d{3}(?!\d)/g,
  /(?<!\d)[2-6]\d{3}([\s.-])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})(?!\d)/g,
];

const CODE_NAME = [
  String.raw`(?:verification|security|confirmation|authentication|one[- ]time|log-?in|sign[- ]in|2fa|sms)\s(?:code|password|pin)`,
  String.raw`your\scode|\botp\b|passcode|验证码|驗證碼|인증\s?(?:번호|코드)|[認確][証認]コード`,
].join("|");
const CODE = String.raw`(?<![\w.,-])(?:\d{3}[ -]\d{3}|\d{4,8})(?!\w|[.,-]\d)`;
const CODE_AFTER_NAME = new RegExp(String.raw`((?:${CODE_NAME})(?:\sis|[是为為는은は])?[\s:：\[]{0,4})${CODE}`, "gi");
const CODE_BEFORE_NAME = new RegExp(
  String.raw`${CODE}(?=\sis\s(?:your\s(?:\w+\s){0,2}code|the\s(?:${CODE_NAME})))`,
  "gi",
);

/** Whether the digits of `text` pass the check that every card number does. */
function passesLuhn(text: string): boolean {
  const digits = [...text.replace(/\D/g, "")].reverse().map(Number);
  const weighted = digits.map((digit, place) => (place % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)));
  return weighted.reduce((sum, digit) => sum + digit, 0) % 10 === 0;
}

/** Takes out what is a secret by its shape alone: card numbers, and one-time codes that are named as such. */
export function redactPatterns(text: string): string {
  if (!/\d{3}/.test(text)) return text;
  return CARD_SHAPES.reduce((rest, shape) => rest.replace(shape, (run) => (passesLuhn(run) ? REDACTED : run)), text)
    .replace(CODE_AFTER_NAME, `$1${REDACTED}`)
    .replace(CODE_BEFORE_NAME, REDACTED);
}
