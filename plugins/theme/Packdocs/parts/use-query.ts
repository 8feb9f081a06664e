import { useHistory } from '@docusaurus/router';
import { useSyncExternalStore } from 'react';

/** The address's query as state. It is empty on the server and while hydrating, as in the built HTML. */
export function useQuery(): [URLSearchParams, (changes: Record<string, string[]>) => void] {
  const history = useHistory();
  const search = useSyncExternalStore(
    history.listen,
    () => history.location.search,
    () => '',
  );
  const change = (changes: Record<string, string[]>): void => {
    const query = new URLSearchParams(history.location.search);
    for (const [key, values] of Object.entries(changes)) {
      query.delete(key);
      for (const value of values.filter(Boolean)) query.append(key, value);
    }
    history.replace({ ...history.location, search: query.toString() });
  };
  return [new URLSearchParams(search), change];
}
