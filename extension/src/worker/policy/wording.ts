import type { Reason } from "../../../../packages/core/src/protocol/policy.ts";
import { amountsIn } from "../../../../packages/core/src/text/money.ts";

export type Harm = Extract<Reason, "pay" | "send" | "publish" | "delete">;

interface Wording {
  /** English verbs, which count as whole words. */
  verbs: string;
  /** English phrases that are never the title of a document, so that even a plain link with one asks. */
  phrases: string;
  /** Korean puts the verb last. */
  korean: string;
  chinese: string;
  /** Words in an id, a class, an icon's name or a path. */
  code: string;
}

const OWN = "(?:(?:my|your|the|this|an?|all) )?";

const WORDING: Record<Harm, Wording> = {
  delete: {
    verbs:
      "delete|remove|erase|destroy|discard|wipe|purge|trash|deactivate|terminate|revoke|unpublish|drop (?:table|database)",
    phrases: `(?:delete|close|cancel|end|deactivate) ${OWN}(?:account|subscription|membership|plan|order|booking|reservation)|delete (?:all|forever|permanently)|permanently delete|empty ${OWN}(?:trash|bin|spam|folder)|move to (?:trash|bin)|clear ${OWN}(?:history|data|inbox|messages|chat|conversation)|factory reset`,
    korean: "삭제|제거|지우기|비우기|탈퇴|해지|폐기|휴지통(?:으로 이동)?|(?:주문|예약|예매|구독) ?취소",
    chinese: "删除|刪除|移除|清空|销毁|銷毀|[注註][销銷][账帐帳]|取消[订訂][单單阅閱]|移[至到入](?:回收站|垃圾)",
    code: "delete|destroy|trash|remove|erase",
  },
  pay: {
    verbs: "pay|buy|purchase|(?:pre-?|re)?order|donate|transfer|withdraw|rent|book|reserve|bid|sell|paypal|refund",
    phrases: `(?:pay|buy|order|book|donate|reserve) (?:it )?now|(?:place|submit|confirm|complete|finish|finalize|authorize|make) ${OWN}(?:order|payment|purchase|booking|reservation|transfer|donation|bid|checkout|trade)|(?:start|confirm|renew) ${OWN}(?:subscription|membership)|charge ${OWN}card|(?:pay|donate) [$€£¥₩]`,
    korean: "결제|구매|구입|주문|송금|이체|출금|예약|예매|후원|기부|충전|매수|매도",
    chinese:
      "支付|付款|[购購][买買]|[抢搶][购購]|下[单單]|(?:提交|[确確][认認])[订訂][单單]|[转轉][账帐帳]|[汇匯]款|充值|提[现現]|[预預][订訂]|捐[款赠贈]",
    code: "pay|buy|purchase|charge|place order|submit order|confirm order|transfer",
  },
  send: {
    verbs: "send|resend|invite",
    phrases: `send (?:it )?now|(?:submit|file) ${OWN}(?:application|request|claim|report|ticket|message|feedback|return)|sign and submit`,
    korean: "보내기|보냅니다|전송|발송|초대",
    chinese: "[发發]送|[传傳]送|送出|寄出|提交申[请請]",
    code: "send|paper plane",
  },
  publish: {
    verbs: "publish|post|repost|tweet|retweet|deploy|merge",
    phrases: `(?:publish|post|share) (?:it )?now|go live|make (?:\\w+ )?public|(?:submit|add|leave) ${OWN}(?:review|comment|answer|reply)$`,
    korean: "게시|발행|올리기|배포|(?:댓글|글|리뷰|후기) ?(?:등록|달기)",
    chinese: "[发發][布佈表帖]",
    code: "publish|tweet",
  },
};

/** Wording that holds one of the verbs, yet only shows, filters or prepares something. */
const HARMLESS = new RegExp(
  [
    "[?？]$",
    "^(?:how|what|why|when|where|learn|about|view|show|hide|see|track|sort|filter|search|find|edit|new|create|preview|back|do not|don't|no)\\b(?!.* (?:and|&) )",
    "\\b(?:orders?|purchase|post|transfer|pay|book|send|delete|merge|deploy|refund) (?:history|details?|status|summary|number|id|date|by|code|office|options|settings|requests?|logs?|reviews?|type|title)\\b",
    "\\b(?:sort|ascending|descending|alphabetical|reverse|default|next|previous|address|phone) (?:order|post|book)\\b",
    "\\b(?:remove|delete)\\b.*\\b(?:filters?|search|sort(?:ing)?|formatting|format|selection)\\b",
    "\\bfrom (?:\\w+ )?(?:cart|basket|bag|comparison)\\b",
    "\\border (?:#|no\\b|\\d)|^(?:sign|log) ?in\\b(?!.* (?:and|&) )|^add to (?:cart|basket|bag|wish)|장바구니|加入[购購]物[车車]",
    "(?:필터|검색어|조건).*(?:삭제|제거|지우기)",
    "(?:记录|記錄|紀錄|历史|歷史|方式|说明|說明|帮助|须知|指南|时间|時間|日期|详情|列表)$(?<!(?:删除|刪除|清空).*)|^(?:已|待|未|如何|查看)|筛选|篩選",
  ].join("|"),
);

/** Wording that goes ahead with whatever the form or dialog around it is about. */
const CONFIRMING =
  /^(?:yes|ok(?:ay)?|confirm|submit|done|finish|complete|accept|approve|agree|i agree|i understand|got it|do it|check ?out|subscribe|upgrade|start|join|reply|comment|share|create)\b|^(?:예|네)(?:$|[ ,])|확인|완료|제출|등록|동의|승인|신청|구독|공유|答复|回[复覆]|[评評][论論]|[确確][认認定]|提交|完成|同意|^是|^好|[结結]算|[订訂][阅閱]|分享/;

/** The same, but as often just a wizard's next page. */
const ADVANCING = /^(?:continue|proceed|next|go|apply)\b|계속|다음|진행|[继繼][续續]|下一步/;

const DECLINING =
  /^(?:cancel|close|dismiss|no|not now|keep|back|skip|later|[x×✕✖])(?:$|\W)|^(?:취소|닫기|아니|取消|[关關][闭閉]|返回|否)/;

/** With a sum of money, these make a bill, where a sum alone may be a price list or a filter. */
const BILLING =
  /total|\bdue\b|charge|\bpay|\border\b|checkout|\bbill|amount|(?:per |\/ ?)(?:mo|y)|합계|총|결제|금액|合[计計]|[总總]|[应應实實]付|金[额額]/;

const WARNING =
  /are you sure|(?:cannot|can't|can not) be (?:undone|reversed)|irreversibl|permanent|되돌릴 수 없|복구할 수 없|정말|[无無]法(?:撤[销銷]|恢[复復])|不可(?:撤[销銷]|恢[复復]|逆)|[确確]定要/;

/** The name of a field in which Enter sends. */
const MESSAGE_FIELD =
  /\b(?:message|reply|comment|chat|tweet|say something)\b|메시지|메세지|댓글|답장|채팅|消息|[讯訊]息|留言|[评評][论論]|回[复覆]/;

function patternsOf({ verbs, phrases, korean, chinese, code }: Wording) {
  const ending = `(?:${korean}) ?(?:하기|합니다|하겠습니다|할게요|완료|확정|확인|요청|진행|실행|신청)?[^가-힣]*$`;
  return {
    anywhere: new RegExp(`\\b(?:${verbs}|${phrases})(?![a-z])|${ending}|${chinese}`),
    leading: new RegExp(`^(?:${verbs})(?: |$)|^(?:${phrases})|${ending}|^.{0,4}(?:${chinese}).{0,4}$`),
    decisive: new RegExp(`^(?:${phrases})|(?:${korean}) ?하기$|^(?:立即|[确確][认認]|永久)(?:${chinese})`),
    prose: new RegExp(`\\b(?:${verbs}|${phrases})(?:d|ed)?\\b|${korean}|${chinese}`),
    code: new RegExp(`\\b(?:${code})\\b`),
  };
}

const PATTERNS = Object.entries(WORDING).map(([harm, wording]) => ({ harm: harm as Harm, ...patternsOf(wording) }));

/** Full-width letters, invisible characters and a leading icon must not hide a word. */
function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/’/g, "'")
    .replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, "")
    .replace(/^[^\p{L}\p{N}]+(?=[\p{L}\p{N}])/u, "")
    .trim();
}

/** The harm that a label names: `anywhere` in it, as its `leading` verb, or in a `decisive` phrase. */
export function harmOfLabel(label: string, how: "anywhere" | "leading" | "decisive"): Harm | undefined {
  const text = plain(label);
  return HARMLESS.test(text) ? undefined : PATTERNS.find((patterns) => patterns[how].test(text))?.harm;
}

/** The harm that a heading or a dialog's question is about. */
export function harmOfProse(prose: string): Harm | undefined {
  const text = plain(prose);
  return PATTERNS.find(({ prose }) => prose.test(text))?.harm;
}

/** The harm that identifiers name, in any of the usual spellings: `deleteBtn`, `icon-trash`, `/place_order`. */
export function harmOfCode(identifiers: string): Harm | undefined {
  const words = identifiers.replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z]+/g, " ").toLowerCase();
  if (/\b(?:filters?|search|chip|close|cancel|dismiss)\b/.test(words)) return undefined;
  return PATTERNS.find(({ code }) => code.test(words))?.harm;
}

export const isHarmless = (label: string): boolean => HARMLESS.test(plain(label)) || DECLINING.test(plain(label));
export const isConfirming = (label: string): boolean => CONFIRMING.test(plain(label));
export const isAdvancing = (label: string): boolean => ADVANCING.test(plain(label));
export const isBill = (prose: string): boolean => amountsIn(prose).length > 0 && BILLING.test(plain(prose));
export const isWarning = (prose: string): boolean => WARNING.test(plain(prose));
export const isMessageField = (label: string): boolean => MESSAGE_FIELD.test(plain(label));
