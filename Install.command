#!/bin/sh
# Double-click this on macOS, or run it on Linux, to install Jevtab from its source.

if ! command -v node >/dev/null; then
  echo "Jevtab needs Node 20.19 or later. Install it from https://nodejs.org, then open this file again." >&2
  echo "Jevtab에는 Node 20.19 이상이 필요합니다. https://nodejs.org 에서 설치한 뒤 이 파일을 다시 여세요." >&2
  exit 1
fi
exec node -- "$(dirname "$0")/scripts/install/from-source.mjs" "$@"
