/** Chromium's own parser stops nesting here. */
export const MAX_DEPTH = 512;
export const MAX_ELEMENTS = 200_000;
/** The whole HTML standard, on one page, has under half of this. */
export const MAX_DOCUMENT_CHARACTERS = 32_000_000;

/** Why a document is refused, to follow its name. */
export const TOO_DEEP = `nests more than ${MAX_DEPTH} elements deep`;
export const TOO_MANY = `has more than ${MAX_ELEMENTS} elements`;
export const TOO_LONG = `has more than ${MAX_DOCUMENT_CHARACTERS} characters`;
