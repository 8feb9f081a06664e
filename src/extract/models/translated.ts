// `t("TOOL_KILN_DESCRIPTION", "Fires the kiln.")`: a text that a setting may replace. The default is what docs describe.
import { proseOf, textOf } from '../evaluate/options.js';
import type { CallModel } from '../evaluate/semantics.js';

export const translated: CallModel = ({ writtenName, args: [key, text, ...rest] }) => {
  const isLookUp = /^(t|tr|translate)$/i.test(writtenName) && rest.length === 0 && /^\S+$/.test(textOf(key) ?? '');
  return isLookUp && proseOf(text) !== undefined ? text : undefined;
};
