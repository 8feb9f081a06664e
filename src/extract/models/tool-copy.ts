// FastMCP's tools are pydantic models. A copy with a new description or serializer is still that tool.
import { fieldsIn } from '../evaluate/options.js';
import type { CallModel } from '../evaluate/semantics.js';

export const toolCopy: CallModel = ({ callee, name, named }) => {
  const tool = callee.kind === 'unknown' && name === 'model_copy' ? callee.of : undefined;
  if (tool?.kind !== 'unknown' || !/^from_(function|tool)$/.test(tool.name ?? '')) return undefined;
  const update = named?.fields.get('update');
  const changes = update && fieldsIn(update.value);
  const isChanged = changes && (changes.isOpen || ['name', 'parameters'].some((key) => changes.fields.has(key)));
  return isChanged ? undefined : tool;
};
