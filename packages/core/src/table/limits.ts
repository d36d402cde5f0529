/** Limit: the rows of a table when the caller gives no `max_items`. */
export const DEFAULT_ITEMS = 500;
/** Limit: the rows that a query finds when the caller gives no `max_items`. */
export const DEFAULT_MATCHES = 50;
/** Limit: the most rows of a table. */
export const MAX_ITEMS = 50_000;
/** Limit: the off-screen elements that are added for a goal. */
export const SHORTLIST_ITEMS = 40;
/** Limit: the off-screen form fields that are added for a run with values. */
export const FIELD_ITEMS = 100;
/** Limit: the longest label, in characters. */
export const LABEL_LENGTH = 200;
/** Limit: the longest context, in characters. */
export const CONTEXT_LENGTH = 120;
/** Limit: the longest value that a table shows, in characters. */
export const VALUE_LENGTH = 500;
/** Limit: the longest link target that a table shows, in characters. */
export const HREF_LENGTH = 2000;
/** Limit: the options that a table lists for one dropdown. */
export const LISTED_OPTIONS = 300;
/** Limit: the visible prose of an observation, in characters. */
export const TEXT_LENGTH = 8000;
