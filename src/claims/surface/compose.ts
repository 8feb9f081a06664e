// The services of a compose file that a page shows, each with the variables that it is given.
import type { Passage } from '../document/passage.js';
import { parseYamlValue } from '../values/from-yaml.js';
import { objectAt, valueOf } from '../values/model.js';
import { imageIn, variableIn } from './launchers.js';
import type { LaunchClaim } from './model.js';
import { itemsIn, keyToken, textToken } from './values.js';

export function readCompose(passage: Passage): LaunchClaim[] {
  const file = /^services:[^]*\benvironment:/m.test(passage.text) ? parseYamlValue(passage.text) : undefined;
  const services = file?.type === 'object' ? objectAt(file, ['services']) : undefined;
  return (services?.members ?? []).flatMap((member): LaunchClaim[] => {
    const service = member.value;
    if (service?.type !== 'object') return [];
    // What is built here has no name but its service's.
    const token = imageIn(textToken(valueOf(service, ['image']), passage) ?? keyToken(member, passage));
    const given = valueOf(service, ['environment']);
    const words =
      given?.type === 'object'
        ? given.members.map((variable) => keyToken(variable, passage))
        : itemsIn(given).map((item) => textToken(item, passage));
    const env = words.flatMap(variableIn);
    return token ? [{ kind: 'launch', form: 'config', way: 'image', token, env, flags: [], tools: [] }] : [];
  });
}
