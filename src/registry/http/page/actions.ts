import { hasCode } from './api.js';
import { byId, element } from './dom.js';

const DOUBLE_CLICK_MS = 500;

let isBusy = false;

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** With no message, the notice goes. */
export function showNotice(id: 'problem' | 'outage', message = ''): void {
  if (byId(id).textContent !== message) Object.assign(byId(id), { hidden: !message, textContent: message });
}

/** Shows why work failed, unless the reader has left the view that it was for. */
export function report(error: unknown): void {
  if ((error as Error).name === 'AbortError') return;
  showNotice('problem', (error as Error).message);
  if (!hasCode(error, 'unauthorized')) return;
  byId('sign-in').hidden = false;
  byId('sign-in').querySelector('input')!.focus();
}

/**
 * Does what the reader asked for, one thing at a time. The server can answer between the two halves of a double tap,
 * and the second may then land on another button, so all of them rest for that long.
 */
export async function act(work: () => Promise<unknown>): Promise<void> {
  if (isBusy) return;
  isBusy = document.body.classList.toggle('busy', true);
  showNotice('problem');
  await Promise.all([work().catch(report), sleep(DOUBLE_CLICK_MS)]);
  isBusy = document.body.classList.toggle('busy', false);
}

export function button(label: string, work: () => Promise<unknown>): HTMLButtonElement {
  return element('button', { type: 'button', onclick: () => act(work) }, label);
}

export function onSubmit(form: HTMLElement, work: () => Promise<unknown>): void {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    void act(work);
  });
}

/** A mouse says which click is a second one, however slow its owner has set them. */
export function ignoreSecondClicks(): void {
  const ignore = (event: MouseEvent): void => {
    if (event.detail < 2 || !(event.target as Element).closest('button, a')) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('click', ignore, { capture: true });
}
