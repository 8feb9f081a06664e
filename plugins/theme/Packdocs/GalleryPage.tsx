import Link from '@docusaurus/Link';
import type { ReactNode } from 'react';
import { plural } from '../../../src/base/words.js';
import type { GalleryView, RecipeCard } from '../../views/recipe-model.js';
import styles from './GalleryPage.module.css';
import controls from './parts/controls.module.css';
import { Frame, Header } from './parts/Frame.js';
import { useEdition } from './parts/site-data.js';
import { Chain, RegistryText, Status } from './parts/Text.js';
import { search } from './parts/search.js';
import { useQuery } from './parts/use-query.js';

const LEAD = 'Start from what you want. Each recipe gives the prompt, the calls and the proof.';

interface Filter {
  search: string;
  pack: string;
  tags: string[];
}

interface FiltersProps extends GalleryView {
  filter: Filter;
  onChange(changes: Record<string, string[]>): void;
}

const sortedSet = (values: string[]): string[] => [...new Set(values)].filter(Boolean).sort();

function filtered(recipes: RecipeCard[], filter: Filter): RecipeCard[] {
  const found = search(filter.search, recipes, ({ title, description, tags, chain, words }) => ({
    shown: [title, description, ...tags, ...chain],
    words,
  }));
  return found.filter(
    ({ tags, chain }) =>
      (filter.pack === '' || chain.includes(filter.pack)) && filter.tags.every((tag) => tags.includes(tag)),
  );
}

function Filters({ recipes, filter: { search, pack, tags }, onChange }: FiltersProps): ReactNode {
  const { noun } = useEdition();
  const toggle = (tag: string): void =>
    onChange({ tag: tags.includes(tag) ? tags.filter((other) => other !== tag) : [...tags, tag] });
  // What the address asks for is offered too, so that a stale link shows why nothing matches.
  const allPacks = sortedSet([pack, ...recipes.flatMap(({ chain }) => chain)]);
  const allTags = sortedSet([...tags, ...recipes.flatMap((recipe) => recipe.tags)]);
  return (
    <div className={styles.filters} role="search" aria-label="Recipes">
      <input
        type="search"
        className={controls.control}
        aria-label="Search recipes"
        placeholder="What do you want to do?"
        value={search}
        onChange={({ target }) => onChange({ q: [target.value] })}
      />
      <select
        className={controls.control}
        aria-label={`Filter by ${noun}`}
        value={pack}
        onChange={({ target }) => onChange({ pack: [target.value] })}
      >
        <option value="">{`Any ${noun}`}</option>
        {allPacks.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <div className={styles.tags} role="group" aria-label="Filter by tag">
        {allTags.map((tag) => (
          <button key={tag} type="button" aria-pressed={tags.includes(tag)} onClick={() => toggle(tag)}>
            {tag}
          </button>
        ))}
      </div>
    </div>
  );
}

function Card({ title, to, description, tags, chain, status }: RecipeCard): ReactNode {
  return (
    <li className={styles.card}>
      <h2>
        <Link to={to}>{title}</Link>
      </h2>
      <p>
        <RegistryText text={description} />
      </p>
      <Chain packs={chain} />
      <div className={styles.foot}>
        <Status status={status} />
        <span>{tags.join(' · ')}</span>
      </div>
    </li>
  );
}

export default function GalleryPage({ view: { recipes } }: { view: GalleryView }): ReactNode {
  const [query, setQuery] = useQuery();
  const filter = { search: query.get('q') ?? '', pack: query.get('pack') ?? '', tags: query.getAll('tag') };
  const shown = filtered(recipes, filter);
  const isFiltered = Boolean(filter.search || filter.pack || filter.tags.length);
  return (
    <Frame section="cookbook" title="Cookbook" description={LEAD}>
      <Header title="Cookbook" lead={LEAD} />
      <Filters recipes={recipes} filter={filter} onChange={setQuery} />
      <p className={styles.count}>
        <span role="status">{`${isFiltered ? `${shown.length} of ` : ''}${plural(recipes.length, 'recipe')}`}</span>
        {isFiltered && (
          <button type="button" className={controls.quiet} onClick={() => setQuery({ q: [], pack: [], tag: [] })}>
            Clear filters
          </button>
        )}
      </p>
      <ul className={styles.cards}>
        {shown.map((recipe) => (
          <Card key={recipe.to} {...recipe} />
        ))}
      </ul>
    </Frame>
  );
}
