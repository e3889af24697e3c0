// What a schema takes, kept beside it, so that the editor offers exactly what the reader accepts.
import * as z from 'zod/mini';
import type { Scope } from '../settings';

type AnySchema = z.core.$ZodType;

export type Form =
  | { fields: Readonly<Record<string, AnySchema>> }
  | { item: AnySchema }
  | { choices: readonly string[] }
  /** Without a scope, those of the client that the step is about. */
  | { settings: Scope | undefined }
  | { what: string }
  | { either: readonly AnySchema[] };

const forms = new WeakMap<AnySchema, Form>();

export function withForm<S extends AnySchema>(form: Form, schema: S): S {
  forms.set(schema, form);
  return schema;
}

export const isOptional = (schema: AnySchema): boolean => schema instanceof z.ZodMiniOptional;

/** Each thing that the schema takes. None, if it was made without a word on that. */
export function formsOf(schema: AnySchema): Exclude<Form, { either: unknown }>[] {
  if (schema instanceof z.ZodMiniOptional || schema instanceof z.ZodMiniNullable) return formsOf(schema.def.innerType);
  const form = forms.get(schema);
  if (!form) return [];
  return 'either' in form ? form.either.flatMap(formsOf) : [form];
}
