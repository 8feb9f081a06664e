import { useEffect, useState } from 'react';
import { isRecord } from '../../../../src/base/json.js';
import { parseJson, type Drafts } from './inputs.js';

const keyOfPage = (): string => `packdocs.inputs.v1 ${location.pathname.replace(/\/$/, '')}`;

/** A browser may be set to refuse storage. The edits then last as long as the page. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/** A reader's edits, kept for the tab. In the address they would leak into histories, and a link could plant them. */
export function useDrafts(): [Drafts, (drafts: Drafts) => void] {
  const [drafts, setDrafts] = useState<Drafts>({});
  useEffect(() => {
    const stored = parseJson(withStorage((storage) => storage.getItem(keyOfPage())) ?? '');
    if (isRecord(stored)) setDrafts(stored as Drafts);
  }, []);
  const save = (edited: Drafts): void => {
    setDrafts(edited);
    withStorage((storage) => storage.setItem(keyOfPage(), JSON.stringify(edited)));
  };
  return [drafts, save];
}
