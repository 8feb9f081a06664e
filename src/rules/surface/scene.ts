// What the rules about a server's surface share. It is worked out once for each page.
import { perObject } from '../../base/remember.js';
import type { Change } from '../../catalog/change.js';
import { compareSurfaces } from '../../catalog/compare-surface.js';
import type { Token } from '../../claims/document/passage.js';
import { prefixOf } from '../../claims/names/name-index.js';
import { isManifest } from '../../claims/surface/manifests.js';
import type { Held, LaunchClaim } from '../../claims/surface/model.js';
import { searchedFilesIn } from '../../weigh/searched-files.js';
import type { RuleDefinition } from '../definition.js';
import type { Evidence } from '../rule.js';
import { Identity } from './identity.js';
import { RepositoryText } from './repository-text.js';
import { ofGoPath, ofImage, ofPackage, ofProgram, type Standing } from './standing.js';
import { ofFile, ofModule, type Setting } from './standing-of-files.js';

export interface OwnLaunch {
  claim: LaunchClaim;
  standing: Standing;
}

export interface Scene extends Setting {
  /** The launches of this server, right or wrong. */
  launches: OwnLaunch[];
  /** Those of other programs, whose flags and variables are not ours to judge. */
  foreign: LaunchClaim[];
  /** What the earlier catalog says of a name that this one lacks. `holder` is the prompt of an argument. */
  recall(targets: Change['target'][], name: string, holder?: string): Omit<Held, 'usedIn'>;
}

function standingOf(claim: LaunchClaim, setting: Setting): Standing | undefined {
  if (claim.way === 'file') return ofFile(claim, setting);
  if (claim.way === 'module') return ofModule(claim, setting);
  const judge = { npm: ofPackage, pypi: ofPackage, go: ofGoPath, program: ofProgram, image: ofImage }[claim.way];
  return judge(claim, setting.identity);
}

function settingOf({ config, truth: { catalog }, once }: Evidence): Setting {
  const prefixes = new Set(catalog.packs.map(({ name }) => prefixOf(name)));
  const [prefix] = prefixes.size === 1 ? prefixes : [];
  const repository = new RepositoryText(searchedFilesIn(config.root, once));
  return { catalog, identity: new Identity(catalog.launch ?? [], prefix), repository };
}

function createScene(evidence: Evidence): Scene {
  const { earlier, claims, once } = evidence;
  const setting = once('setting', () => settingOf(evidence));
  const changes = once('changes', () =>
    earlier ? compareSurfaces(earlier, setting.catalog).filter(({ breaking }) => breaking) : [],
  );
  const recall: Scene['recall'] = (targets, name, holder) => {
    const change = changes.find(
      ({ kind, target, from, field, subject }) =>
        /^re(moved|named)$/.test(kind) &&
        targets.includes(target) &&
        (from ?? field ?? subject) === name &&
        (holder ?? subject) === subject,
    );
    return { wasInCatalog: change !== undefined, successor: change?.to };
  };
  const recalled = ({ token }: LaunchClaim): Standing | undefined => {
    const { wasInCatalog, successor } = recall(['package', 'program'], token.text);
    return wasInCatalog
      ? { status: 'wrong', message: `This server is no longer "${token.text}".`, truth: successor }
      : undefined;
  };
  const all = claims('launch').map((claim) => ({ claim, standing: standingOf(claim, setting) ?? recalled(claim) }));
  return {
    ...setting,
    recall,
    launches: all.filter((launch): launch is OwnLaunch => launch.standing !== undefined),
    foreign: all.flatMap(({ claim, standing }) => (standing ? [] : claim)),
  };
}

export const sceneOf = perObject(createScene);

/** The launches that surely give this server what they give. */
export const sureLaunches = ({ launches }: Scene): LaunchClaim[] =>
  launches.flatMap(({ claim, standing }) => (standing.status === 'wrong' && standing.isTiedByEntry ? [] : claim));

/** Whatever is wrong in a manifest falls under one rule. */
export const ruleAt = ({ span }: Token, rule: RuleDefinition): RuleDefinition =>
  isManifest(span.file) ? { ...rule, id: 'stale-manifest' } : rule;
