/** The text of the first element of this name. One that refers to a property of the build is not known. */
export function elementIn(xml: string, name: string): string | undefined {
  const text = new RegExp(`<${name}>([^<]*)</${name}>`).exec(xml)?.[1]?.trim();
  return text && !/\$[({]/.test(text) ? text : undefined;
}

export const withoutComments = (xml: string): string => xml.replace(/<!--[^]*?(-->|$)/g, '');
