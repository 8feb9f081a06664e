import { own } from '../base/json.js';
import { didYouMean } from '../base/nearest.js';
import { wildcardMatcher } from '../base/wildcard.js';
import type { Catalog, Pack, SourceLocation } from '../catalog/model.js';
import { Shape } from '../pipelines/shape.js';
import { atLine, drifted, unchecked, verified, type Verdict } from '../verdicts/model.js';
import type { Project } from './wiring-verdicts.js';

const rule = 'server-mismatch';

interface Comparison extends Project {
  /** What the catalog was read from, in words. */
  origin: string;
  /** For what has no line of source. */
  fallback: SourceLocation;
}

function mismatch(place: SourceLocation, subject: string, token: string, message: string): Verdict {
  return drifted({ rule, severity: 'error', ...atLine(place), subject, token, message });
}

/** How an input differs, as the end of a sentence; null where a schema is too open to say. */
function difference(name: string, declared: Shape, listed: Shape, origin: string): string | null | undefined {
  const [ours, theirs] = [declared.child(name), listed.child(name)];
  if (!ours) return `is listed by the server, but ${origin} does not declare it`;
  if (!theirs) return `is declared in ${origin}, but the server does not list it`;
  if (ours === Shape.UNKNOWN || theirs === Shape.UNKNOWN) return null;
  if (ours.types.length > 0 && !ours.types.some((type) => theirs.allows(type))) {
    return `is of type ${ours.types.join(' or ')} in ${origin}, but ${theirs.types.join(' or ')} on the server`;
  }
  const isRequired = declared.requiredNames.includes(name);
  if (isRequired === listed.requiredNames.includes(name)) return undefined;
  // What could not be read of a schema may be what makes the field required.
  if (declared.schema['x-incomplete'] || ours.schema['x-incomplete']) return null;
  return isRequired
    ? `is required in ${origin}, but optional on the server`
    : `is optional in ${origin}, but required on the server`;
}

function judgeInputs(pack: Pack, tool: Pack, { config, origin, fallback }: Comparison): Verdict[] {
  const [declared, listed] = [new Shape(pack.input), new Shape(tool.input)];
  const names = new Set([...declared.fields, ...listed.fields].map(({ name }) => name));
  for (const name of config.ambient.inputs) names.delete(name);
  return Array.from(names, (name) => {
    const place = own(pack.fieldSources?.input, name) ?? pack.source ?? fallback;
    const fault = difference(name, declared, listed, origin);
    if (fault) return mismatch(place, pack.name, name, `The input "${name}" of ${pack.name} ${fault}.`);
    const reason = `the input schema of ${pack.name} is not fully known`;
    return fault === null ? unchecked({ rule, ...place, token: name, reason }) : verified(rule);
  });
}

function judgeAbsent({ name, conditional, source }: Pack, { origin, fallback }: Comparison): Verdict {
  const place = source ?? fallback;
  if (conditional) return unchecked({ rule, ...place, token: name, reason: 'it is registered under a condition' });
  return mismatch(place, name, name, `${name} is declared in ${origin}, but the server does not list it.`);
}

function judgeSurplus({ name }: Pack, { config, catalog, origin, fallback }: Comparison): Verdict {
  if (wildcardMatcher(config.allow)(name)) {
    return unchecked({ rule, ...fallback, token: name, reason: 'it exists only at run time' });
  }
  const advice = didYouMean(
    name,
    catalog.packs.map((pack) => pack.name),
  );
  return mismatch(fallback, name, name, `The server lists ${name}, but ${origin} does not declare it.${advice}`);
}

/** `server-mismatch`: where the tools that the server lists are not those of the source or the snapshot. */
export function judgeServer(listed: Catalog, project: Project): Verdict[] {
  const { config, catalog } = project;
  // A catalog that came from this very server cannot disagree with it.
  if (!config.source && !config.snapshot) return [];
  const origin = config.source ? 'the source' : 'the snapshot';
  const comparison = { ...project, origin, fallback: { file: config.file ?? 'config', line: 1 } };
  const tools = new Map(listed.packs.map((tool) => [tool.name, tool]));
  const declared = new Set(catalog.packs.map(({ name }) => name));
  return [
    ...catalog.packs.flatMap((pack) => {
      const tool = tools.get(pack.name);
      return tool ? [verified(rule), ...judgeInputs(pack, tool, comparison)] : [judgeAbsent(pack, comparison)];
    }),
    ...listed.packs.filter(({ name }) => !declared.has(name)).map((tool) => judgeSurplus(tool, comparison)),
    ...listed.unresolved.map(({ reason }) => mismatch(comparison.fallback, '', '', `On the server, ${reason}.`)),
  ];
}
