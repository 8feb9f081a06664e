import type * as z from 'zod';
import type { Annotations, Pack } from '../catalog/model.js';
import type { PackContext } from './context.js';
import type { ErrorCode } from './errors.js';

interface Declaration<Input extends z.ZodType, Output extends z.ZodType> {
  name: string;
  description: string;
  input: Input;
  output: Output;
  annotations: Annotations;
  /** Besides `cancelled` and `internal`, with which any call may fail. */
  errors: ErrorCode[];
  run(input: z.output<Input>, context: PackContext): Promise<z.input<Output>>;
}

export interface Definition extends Declaration<z.ZodType, z.ZodType> {
  kind: Pack['kind'];
}

/** Declares a pack. The catalog is read from these calls without running them, so keep their values literal. */
export function definePack<Input extends z.ZodType, Output extends z.ZodType>(
  declaration: Declaration<Input, Output>,
): Definition {
  return { ...declaration, kind: 'pack' };
}

/** Declares a tool: called like a pack, but never a step of a pipeline. */
export function defineTool<Input extends z.ZodType, Output extends z.ZodType>(
  declaration: Declaration<Input, Output>,
): Definition {
  return { ...declaration, kind: 'tool' };
}
