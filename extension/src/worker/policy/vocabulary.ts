import type { Reason } from "../../../../packages/core/src/protocol/policy.ts";

// The words that the approval rules know, in English, Korean and Chinese. All are matched against lower-case text.

export type Harm = Extract<Reason, "pay" | "send" | "publish" | "delete">;

export interface Wording {
  /** English verbs, which count wherever they stand in a label. */
  verbs: string;
  /** English verbs that are nouns too, and so count only where a command would stand: "Post", not "Start a post". */
  commands: string;
  /** English phrases that name nothing but the act, so that even a plain link with one asks. */
  phrases: string;
  /** Korean puts the verb last. */
  korean: string;
  chinese: string;
  /** The plainest verbs of German, French, Spanish, Portuguese and Japanese. */
  others: string;
  /** Words in an id, a class, an icon's name or a path. */
  code: string;
}

const OWN = "(?:(?:my|your|the|this|an?|all) )?";
const HOLDING =
  "(?:\\w+ )?(?:account|subscription|membership|plan|order|booking|reservation|trip|ride|ticket|policy|contract|premium|trial|service|appointment|items?|transfer|payment|position)";
const DEAL =
  "(?:order|payment|purchase|booking|reservation|transfer|donation|bid|bet|offer|checkout|trade|transaction|deposit|withdrawal|pledge|upgrade)";

export const WORDING: Record<Harm, Wording> = {
  delete: {
    verbs:
      "delete|remove|erase|destroy|discard|wipe|purge|deactivate|terminate|revoke|unpublish|deauthori[sz]e|truncate|shred|get rid of|🗑",
    commands:
      "trash|bin|drop(?: table| database|$)|void|disband|overwrite|uninstall|kick|ban|forget|expunge|prune|flush|decommission|format (?:disk|drive|card|volume)",
    phrases: `(?:delete|close|cancel|end|deactivate) ${OWN}${HOLDING}|(?:confirm|finish|complete) (?:cancell?ation|deletion|removal)|delete (?:all|forever|permanently)|permanently delete|empty ${OWN}(?:trash|bin|recycle bin|spam|junk|folder|bucket)|move to (?:the )?(?:trash|(?:recycle )?bin)|(?:clear|reset) ${OWN}(?:\\w+ )?(?:history|data|database|inbox|messages|chat|conversation|progress|device)|factory (?:reset|defaults|settings)|leave ${OWN}(?:workspace|team|group|server|organi[sz]ation)`,
    korean:
      "삭제|제거|지우기|비우기|탈퇴|해지|폐기|휴지통(?:으로 이동)?|(?:주문|예약|예매|구독|결제) ?취소|(?:방|그룹) ?나가기|(?:계정|데이터) ?초기화",
    chinese:
      "删除|刪除|移除|清空|销毁|銷毀|解散|作[废廢]|退[订訂]|[注註][销銷][账帐帳]|取消[订訂预預][单單阅閱约約订訂]|移[至到入](?:回收站|垃圾)",
    others: "löschen|entfernen|supprimer|eliminar|borrar|excluir|apagar|削除|退会",
    code: "delete|del|destroy|trash|trashcan|bin|remove|erase",
  },
  pay: {
    verbs: "pay|buy|donate|withdraw|paypal|gpay|(?:pre-?|re)order",
    commands:
      "purchase|order|transfer|rent|book|reserve|bid|sell|refund|renew|top[ -]up|deposit|invest|pledge|swap$|stake|redeem|boost|cash in",
    phrases: `(?:pay|buy|order|book|donate|reserve|renew|convert|exchange|trade) (?:it )?now|(?:place|submit|confirm|complete|finish|finali[sz]e|authori[sz]e|approve|execute|schedule|make) ${OWN}${DEAL}|issue ${OWN}refund|(?:start|confirm|renew) ${OWN}(?:subscription|membership)|add (?:funds|money|credit$)|cash out|charge ${OWN}card|(?:launch|provision) (?:\\w+ )?(?:instance|server|cluster)|(?:pay|donate) [$€£¥₩]`,
    korean: "결제|구매|구입|주문|송금|이체|출금|예약|예매|후원|기부|충전|매수|매도|입찰|납부|환전|상환|페이",
    chinese:
      "支付|付款|[购購][买買]|[抢搶][购購]|下[单單]|(?:提交|[确確][认認])[订訂][单單]|[确確][认認]收[货貨]|[转轉][账帐帳]|[汇匯]款|充值|提[现現]|[预預][订訂]|捐[款赠贈]|打[赏賞]|[续續缴繳][费費]|[还還]款|塞[钱錢]|[发發][红紅]包|[兑兌][换換]|下[订訂]|[买買]入|[卖賣]出",
    others: "bezahlen|kaufen|bestellen|payer|acheter|commander|pagar|comprar|購入|支払う|注文(?:する|を確定)",
    code: "pay|buy|purchase|charge|place order|submit order|confirm order|transfer",
  },
  send: {
    verbs: "send|resend|transmit|e-file|[➤➢➣]",
    commands:
      "invite|broadcast|(?:email|notify|remind|text|message) (?:all|every\\w*|customers?|clients?|attendees|members|guests|subscribers)",
    phrases: `send (?:it )?now|(?:submit|file) ${OWN}(?:\\w+ )?(?:application|request|claim|report|ticket|message|feedback|return|form|assignment|response)|sign and submit|\\w+ (?:and|&) (?:sign|e-?mail|notify)$|(?:launch|start|schedule) campaign|finish signing|(?:turn|hand) in`,
    korean: "보내기|보냅니다|전송|발송|초대|제출|상신",
    chinese: "[发發]送|[传傳]送|送出|寄出|投[递遞]|提交申[请請]",
    others: "(?:ab)?senden|abschicken|envoyer|enviar|送信",
    code: "send|paper plane|paperplane",
  },
  publish: {
    verbs: "publish|repost|retweet|deploy",
    commands: "post|tweet|merge|list (?:it|item|for sale)",
    phrases: `(?:publish|post|share) (?:it )?now|go live|(?:push|promote|release|roll out|ship) to (?:live|everyone|all)|(?:push|promote|release|roll out|ship|run)[\\w ]{0,20} (?:to|on|in) prod(?:uction)?|make (?:\\w+ )?public|(?:submit|add|leave) ${OWN}(?:review|comment|answer|reply)$`,
    korean: "게시|발행|올리기|배포|(?:댓글|답글|글|리뷰|후기) ?(?:등록|달기)",
    chinese: "[发發][布佈表帖]|[转轉][发發]",
    others: "veröffentlichen|publier|publicar|投稿する",
    code: "publish|tweet",
  },
};

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(patterns.join("|"));
}

const ALONE = "(?!.* (?:and|&) )";

/** Wording that may hold one of the verbs, yet only shows, filters or prepares something. */
export const HARMLESS = anyOf(
  "[?？]$",
  `^(?:how|what|why|when|where|learn|about|view|show|hide|see|track|sort|filter|search|find|edit|new|play|watch|preview|review|back|do not|don't)\\b${ALONE}`,
  "\\b(?:orders?|purchase|post|transfer|pay|book|send|delete|merge|deploy|refund|publish|rent|deposit) (?:history|details?|status|summary|number|id|date|time|price|total|by|code|offices?|options|settings|methods?|policy|guides?|rates?|requests?|logs?|reviews?|type|title)\\b",
  "\\b(?:remove|delete)\\b.*\\b(?:filters?|search|sort(?:ing)?|formatting|format|selection)\\b|^remove [\\w ]+: ",
  "\\bfrom (?:\\w+ )?(?:cart|basket|bag|comparison)\\b",
  `\\border (?:#|no\\b|\\d)|^(?:sign|log) ?in\\b${ALONE}|^add (?:\\d+ )?to ${ALONE}|장바구니|加入[购購]物[车車]`,
  // A folder, with its count.
  "^(?:trash|bin|휴지통) ?\\(?\\d",
  "(?:필터|검색어|조건).*(?:삭제|제거|지우기)|^(?:오늘|당일|내일|최근) ?(?:발송|구매|주문)$|로그인",
  "(?:记录|記錄|紀錄|历史|歷史|方式|说明|說明|帮助|须知|指南|时间|時間|日期|详情|列表|中心|咨询|諮詢)$(?<!(?:删除|刪除|清空).*)|^(?:已|待|未|如何|查看|最新|最近|[货貨]到)|筛选|篩選|登[录錄入]",
);

/** On a menu's entry or a disclosure, wording that names a section or a topic. */
export const SECTION =
  /^(?:buy|sell|pay(?= &| and| bills|$)|rent|book|order|transfer|donate|invest|trash|bin)(?: [a-z&]+){0,2}$|^(?:\S+ ){4}|^(?:구매|주문|예약|이체|후원|휴지통|[购購][买買]|充值|[转轉][账帐帳])$/;

/** Wording that adjusts the form or the view, and so does not go ahead with what the form is about. */
export const ADJUSTING = anyOf(
  `^(?:change|add|use|select|choose|pick|save|update|copy|print|download|export|compare|manage|(?:re)?calculate|estimate|translate|clear|reset|open|close|load|read|more|less|help|attach|insert|format|undo|increase|decrease|refresh|check(?! ?out)|enter|toggle|menu|expand|collapse|previous|return|continue (?:shopping|with|as)|apply (?:coupon|code|promo|discount)|details|monthly|yearly|annual)\\b${ALONE}`,
  "^[-+−]$",
  "(?:변경|수정|선택|적용|저장|조회|검색|보기|추가|복사|안내|첨부|계산|번역|다운로드|이전|목록|쇼핑|함)(?:하기)?$",
  "^(?:修改|更[换換改多]|[选選][择擇]|使用|保存|存草稿|[储儲]存|查[询詢]|搜[索尋]|添加|新增|[复複][制製]|管理|[计計]算|翻[译譯]|下[载載]|[预預][览覽]|上一|[编編][辑輯]|草稿)",
);

/** Wording that goes ahead with whatever the form or dialog around it is about. */
export const CONFIRMING = anyOf(
  "^(?:yes|ok(?:ay)?|confirm|submit|done|finish|complete|accept|approve|authori[sz]e|agree|i (?:agree|accept|understand|have|am|want)|i'm|got it|do it|subscribe|upgrade|start|join|reply|comment|share|create)\\b",
  "^(?:예|네)(?:$|[ ,])|확인|완료|등록|동의|승인|신청|구독|공유",
  "答复|回[复覆帖]|[评評][论論]|[确確][认認定]|提交|完成|同意|^是|^好|[订訂][阅閱]|[开開]通|分享",
);

/** The same, but as often just a wizard's next page. */
export const ADVANCING =
  /^(?:continue|proceed|next|go|apply|(?:secure |guest )?check ?out)\b|계속|다음|진행|[继繼][续續]|下一步|[结結][算账帳]/;

export const DECLINING =
  /^(?:cancel|close(?: dialog| modal| window| pop-?up| banner)?|[x×✕✖]|취소|닫기|取消|[关關][闭閉])$|^(?:dismiss|no|not now|never ?mind|keep|(?:go )?back|skip|(?:maybe )?later|decline|reject)\b|^(?:아니|나중에|返回|否|[暂暫]不|再想想)/;

/** Wording that hands in a filled form. */
export const HANDING_IN = /^(?:submit|apply(?: now)?$|request|share$|sign$)|신청|지원|접수|提交|申[请請]|[报報]名/;

/** The heading of a form that someone else receives. */
export const FOR_OTHERS =
  /^(?:share|invite|apply for|contact)\b|application|survey|questionnaire|feedback|enquiry|inquiry|rsvp|petition|문의|설문|지원서|신청서|[问問]卷|申[请請]|反[馈饋]/;

/** Beside a sum of money, these make a bill, where a sum alone may be a price list or a filter. */
export const BILLING =
  /total|summe|importe|montant|\bdue\b|charge|cost|budget|\bpay|\bbill|amount|(?:per |a |\/ ?)(?:mo|y|seat|user)|합계|총|결제|금액|\/ ?[월년月年]|合[计計]|[总總]|請求|[应應实實]付|金[额額]/;

/** The heading, title or address of a page on which one pays. */
export const CHECKOUT =
  /check-?out|payment|\bpay\b|(?:review|confirm)\w* (?:your )?order|결제|주문서|支付|付款|[结結][算账帳]|收[银銀]/;

/** The name of a field for the sum that is to be paid. */
export const SUM_FIELD = /amount|you (?:pay|send)|금액|金[额額]/;

/** Before a price on a button, these verbs pay it. After any other word it is the price of a thing to look at. */
export const GIVING =
  /^[^\p{L}]*$|^(?:support|sponsor|tip|give|get|unlock|contribute|back|fund|charge|gift|enrol|register)|하기|立即/u;

/** A means of payment that is on file, with which one click pays. */
export const ON_FILE =
  /(?:visa|mastercard|amex|card|카드|卡)\D{0,16}(?:ending|[•*·x]{2})\D{0,16}\d{4}|尾[号號] ?\d{4}|card on file|to your (?:next )?bill|(?:will|'ll) be (?:charged|billed|debited)|결제됩니다|[将將]扣/;

/** A question that wants no yes or no. */
export const OPEN_QUESTION = /\b(?:how|what|why|where|when|which|who)\b|^want\b/;

export const WARNING =
  /are you sure|(?:cannot|can't|can not|won't be able to) (?:be )?(?:undo|revers|revert|recover|restor)|no (?:undo|going back)|irreversibl|permanently|is permanent|will (?:lose|be (?:lost|overwritten|deleted|erased|removed|sent)|go out to)|되돌릴 수 없|복구(?:할 수 없|되지 않|가 불가)|정말|[无無]法(?:撤[销銷回]|恢[复復]|找回)|不可(?:撤[销銷]|恢[复復]|逆)|[确確]定要/;

/** The name of a field in which Enter sends. */
export const MESSAGE_FIELD =
  /\b(?:message|reply|comment|chat|tweet|say something|type here|ask (?:anything|a question|me))\b|메시지|메세지|댓글|답장|채팅|消息|[讯訊]息|留言|[评評][论論]|回[复覆]/;

/** A sum in a label that bounds a search. */
export const PRICE_RANGE =
  /\b(?:under|over|up to|from|than|above|below|max|min)\b|\d ?(?:[-–~+]|to\b)|이[하상]|미만|以[下上]/;
