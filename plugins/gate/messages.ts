export function say(message: string): void {
  console.error(`[packdocs] ${message}`);
}

/** An error with no trace, under which Docusaurus would bury what was printed before it. */
export function refusal(message: string): Error {
  return Object.assign(new Error(message), { stack: message });
}
