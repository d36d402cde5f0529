import { createHash } from "node:crypto";
import { AnswerCache } from "../../../packages/core/src/judge/cache.ts";

/** The one cache of this process. */
export const answerCache = new AnswerCache((text) => createHash("sha256").update(text).digest("base64"));
