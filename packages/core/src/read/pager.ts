// The content script imports this file, so it imports nothing.

const NEXT =
  /^(?:(?:go to )?(?:the )?next(?: page| results| \d+)?|older(?: posts| entries)?|다음(?: ?페이지)?|下一?[页頁]|次へ|次のページ|weiter|nächste(?: seite)?|suivante?|page suivante|siguiente)$/;
const MORE =
  /^(?:(?:load|show|view|see)(?: \d+)? more(?: \p{L}+)?(?: \d+)?|more results|더 ?보기|(?:加载|查看|显示)更多|もっと見る|mehr (?:laden|anzeigen)|voir plus|ver más)$/u;
const ARROW = /^[›>→❯⟩]$/;

/** Whether a control's words say that it leads to the next page of a list, or to more of it. */
export function pagerKind(label: string): "next" | "more" | undefined {
  if (ARROW.test(label.trim())) return "next";
  const words = label
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
  return NEXT.test(words) ? "next" : MORE.test(words) ? "more" : undefined;
}
