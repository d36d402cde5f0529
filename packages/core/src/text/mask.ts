const MASK = "[masked]";

const PASSWORD = "pass(?:word|wd|phrase|code)|pwd|密码|비밀번호";
const SECRET = `${PASSWORD}|secret|token|credentials?|(?:api|access|secret|private)[_ -]?key|authorization|cookie`;
/** Names that mean a credential only as a URL's parameter. */
const PARAMETER = `[\\w.-]{0,40}(?:${SECRET}|signature|session(?:_?id)?|sessid)|auth|code|jwt|key|otp|sid|sig|ticket`;

/** Credentials that their shape gives away. Each pattern starts at a word's edge, so matching takes linear time. */
const SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[\w\s+/=:,\\]*(?:-----END [A-Z ]{0,30}PRIVATE KEY-----)?/,
  /(?<![\w-])(?:apikey_|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|whsec_|AIza)[\w-]{8,}/,
  /(?<![\w-])(?:sk-[\w-]{16,}|(?:npm|hf)_[A-Za-z\d]{30,}|A[KS]IA[A-Z\d]{16})/,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
];
const BY_SHAPE = new RegExp(SHAPES.map(({ source }) => source).join("|"), "g");

/** Credentials that what precedes them gives away. The first group is kept. */
const BY_PLACE = [
  /(:\/\/)[^\s/?#"]{1,512}(?=@)/g,
  new RegExp(`([?&#;](?:${PARAMETER})=)[^\\s&#"'<>]+`, "gi"),
  /(\bauthorization["']?: {0,3}["']?(?:Bearer|Basic|Token) )[\w.~+/=-]+/gi,
  /(\bBearer )(?=[\w.~+/=-]{16}|[a-z]{0,15}[\d_-])[\w.~+/=-]{6,}/gi,
];

const ASSIGNMENT = new RegExp(
  `((${SECRET})["']?(?: {0,3}[:：] {0,3}| {0,3}= {0,3}))(?:(["'])[^\\s"'][^\\n"']{0,512}\\3|([^\\s"',;&]{4,}))`,
  "gi",
);
const IS_PASSWORD = new RegExp(`^(?:${PASSWORD})$`, "i");
const SECRET_FIELD = new RegExp(`(?:${SECRET})$`, "i");
/** A placeholder, or source code that says where a credential comes from. */
const NO_LITERAL =
  /^(?:[{[<$=>]|[\w.?]+[([]|[a-z]+\.[a-z]|(?:string|await|null|none|undefined|true|false|bearer|basic)\b)/i;

function maskAssignment(whole: string, lead: string, name: string, quote?: string, bare = ""): string {
  if (quote) return whole.startsWith("{{", lead.length + 1) ? whole : `${lead}${quote}${MASK}${quote}`;
  // "Token: expired" is prose. A credential has a digit or some length, or is set as in a shell.
  const likely = IS_PASSWORD.test(name) || /\d|.{16}/.test(bare) || /\S=$/.test(lead);
  return likely && !NO_LITERAL.test(bare) ? lead + MASK : whole;
}

/** Masks what looks like a credential: known key shapes, `password: …`, and a URL's user, password and tokens. */
export function maskText(text: string): string {
  const placed = BY_PLACE.reduce((masked, pattern) => masked.replace(pattern, `$1${MASK}`), text);
  return placed.replace(BY_SHAPE, MASK).replace(ASSIGNMENT, maskAssignment);
}

/** Masks every string of a JSON value, and whatever stands under a key such as `password`. Broken text is repaired. */
export function maskDeep<T>(value: T): T;
export function maskDeep(value: unknown): unknown {
  if (typeof value === "string") return maskText(value).toWellFormed();
  if (Array.isArray(value)) return value.map(maskDeep);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, inner]) => {
    // A key with a dot or slash is a file's path, whatever it ends in.
    const secret = SECRET_FIELD.test(key) && !/[./]/.test(key) && /^(string|number)$/.test(typeof inner);
    return [maskDeep(key), secret ? MASK : maskDeep(inner)];
  });
  return Object.fromEntries(entries);
}
