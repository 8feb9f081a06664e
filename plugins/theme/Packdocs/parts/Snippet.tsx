import { useEffect, useRef, useState, type ReactNode } from 'react';
import styles from './Snippet.module.css';

const JSON_TOKEN = /("(?:[^"\\\n]|\\.)*"(?::)?|(?<=[\s[])(?:-?\d[\d.e+-]*|true|false|null)(?=[,\]\n]))/;
const FEEDBACK_MS = 2000;

function kindOf(token: string): string | undefined {
  if (token.endsWith(':')) return styles.key;
  if (token.includes('${{')) return styles.reference;
  return token.startsWith('"') ? styles.string : styles.literal;
}

function highlight(code: string): ReactNode {
  return code.split(JSON_TOKEN).map((part, index) =>
    index % 2 ? (
      <span key={index} className={kindOf(part)}>
        {part}
      </span>
    ) : (
      part
    ),
  );
}

interface CopyProps {
  text: string;
  label: string;
  disabled: boolean;
  onRefused(): void;
}

function CopyButton({ text, label, disabled, onRefused }: CopyProps): ReactNode {
  const [feedback, setFeedback] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setFeedback(undefined), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [feedback]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setFeedback('Copied');
    } catch {
      // A page served over plain HTTP has no clipboard.
      onRefused();
      setFeedback('Selected');
    }
  };
  return (
    <button
      type="button"
      className={styles.copy}
      aria-label={`Copy ${label}`}
      disabled={disabled}
      onClick={() => void copy()}
    >
      <span aria-live="polite">{feedback ?? 'Copy'}</span>
    </button>
  );
}

interface SnippetProps {
  title: ReactNode;
  code: string;
  /** Names the text for a screen reader, and gives it a copy button. */
  copyAs?: string;
  /** Why the text would not work as it stands, as a clause. It then cannot be copied. */
  refusal?: string;
  isProse?: boolean;
}

/** Shows and copies the text to the letter, where the theme's code block would obey comments inside it. */
export function Snippet({ title, code, copyAs, refusal, isProse }: SnippetProps): ReactNode {
  const block = useRef<HTMLPreElement>(null);
  const select = (): void => void (block.current && getSelection()?.selectAllChildren(block.current));
  return (
    <figure className={isProse ? `${styles.snippet} ${styles.prose}` : styles.snippet}>
      <figcaption>
        <span>{title}</span>
        {copyAs && <CopyButton text={code} label={copyAs} disabled={Boolean(refusal)} onRefused={select} />}
      </figcaption>
      {refusal && <p className={styles.refusal}>Not ready to copy: {refusal}.</p>}
      <pre ref={block} tabIndex={0}>
        {isProse ? code : highlight(code)}
      </pre>
    </figure>
  );
}
