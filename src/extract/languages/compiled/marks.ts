/** The function that a macro among a file's items is lowered to call. It is run only where the macro has a cue. */
export const UNEXPANDED = '<macro>';

/** The function that gives what a loop runs over. */
export const ITEMS = '<items>';
