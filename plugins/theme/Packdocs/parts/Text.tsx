import Link from '@docusaurus/Link';
import type { ReactNode } from 'react';
import type { PageLink, ProofStatus } from '../../../views/model.js';
import styles from './Text.module.css';

/** Captures the backticks, of which reStructuredText has two, and then the code. */
const CODE_SPAN = /(?<!`)(``?)([^`\n]+)\1(?!`)/;

/** Text from a registry or a recipe. No markup is read, except that what stands in backticks is set as code. */
export function RegistryText({ text }: { text: string }): ReactNode {
  return text.split(CODE_SPAN).map((part, index) => [part, null, <code key={index}>{part}</code>][index % 3]);
}

/** A name or a path, linked where it has a page. */
export function Name({ label, to }: PageLink): ReactNode {
  return to === undefined ? (
    <span className={styles.name}>{label}</span>
  ) : (
    <Link className={styles.name} to={to}>
      {label}
    </Link>
  );
}

export type Tone = 'verified' | 'unchecked' | 'drifted';

export function Badge({ tone, children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={styles.badge} data-tone={tone}>
      {children}
    </span>
  );
}

const TRAIT_TONES: Record<string, Tone> = { destructive: 'drifted', conditional: 'unchecked' };

export function Traits({ traits }: { traits: string[] }): ReactNode {
  return traits.map((trait) => (
    <Badge key={trait} tone={TRAIT_TONES[trait]}>
      {trait}
    </Badge>
  ));
}

const STATUSES: Record<ProofStatus, [Tone, string]> = {
  'ran-live': ['verified', 'Ran live'],
  replayed: ['unchecked', 'Replayed'],
  'schemas-only': ['unchecked', 'Checked against schemas only'],
  failed: ['drifted', 'Failed'],
};

export function Status({ status }: { status: ProofStatus }): ReactNode {
  const [tone, label] = STATUSES[status];
  return <Badge tone={tone}>{label}</Badge>;
}

export function CodeList({ words }: { words: string[] }): ReactNode {
  return words.flatMap((word, index) => [index > 0 && ', ', <code key={index}>{word}</code>]);
}

export function Chain({ packs }: { packs: string[] }): ReactNode {
  return (
    <ol className={styles.chain} aria-label="Steps">
      {packs.map((pack, index) => (
        <li key={index}>{pack}</li>
      ))}
    </ol>
  );
}

export function Hint({ children }: { children: ReactNode }): ReactNode {
  return <p className={styles.hint}>{children}</p>;
}
