import type { ComponentChildren, JSX } from "preact";
import type { ErrorCode } from "../../../../packages/core/src/protocol/error-codes.ts";
import { Prose } from "./prose.tsx";
import { useView } from "./view.tsx";

interface Props {
  error: { code: string; message: string; fix?: string } | undefined;
  /** An old failure, which a screen reader should not announce. */
  past?: boolean;
  children?: ComponentChildren;
}

/** An error's cause and fix in the user's language. Its own English words follow, since they hold the particulars. */
export function Problem({ error, past, children }: Props): JSX.Element | null {
  const { words, language } = useView();
  if (!error) return null;
  const { byCode, unknown } = words.errors;
  const [cause, fix] = byCode[error.code as ErrorCode] ?? [unknown ?? error.message, error.fix];
  return (
    <div class="notice danger" role={past ? undefined : "alert"}>
      <p class="strong">
        <Prose text={cause} />
      </p>
      {fix && !past && (
        <p>
          <Prose text={fix} />
        </p>
      )}
      {language !== "en" && (
        <p class="small muted" lang="en">
          <Prose text={error.message} />
        </p>
      )}
      {children}
    </div>
  );
}
