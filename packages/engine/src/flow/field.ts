import type { Text } from "./text.ts";

export interface Choice {
  readonly label: Text;
  /** Read by the model, never shown. */
  readonly means?: Text;
  readonly image?: string;
}

interface FieldBase {
  readonly name: string;
  readonly label: Text;
  /** Read by the model, never shown. */
  readonly description?: Text;
  readonly question?: Text;
  readonly dependsOn: readonly string[];
  readonly onlyWhenAsked: boolean;
  readonly sensitive: boolean;
  readonly keep: boolean;
  readonly group?: string;
  /** Senda gives its value, and nobody else may. */
  readonly supplied?: true;
}

export interface ChoiceField extends FieldBase {
  readonly type: "enum" | "list";
  readonly values: ReadonlyMap<string, Choice>;
}

interface BooleanField extends FieldBase {
  readonly type: "boolean";
  /** It says whether a step to try worked. */
  readonly tried?: boolean;
}

export interface NumberField extends FieldBase {
  readonly type: "number";
  readonly min?: number;
  readonly max?: number;
  readonly integer: boolean;
  readonly unit?: Text;
}

export interface TextField extends FieldBase {
  readonly type: "text";
  readonly maxLength: number;
  readonly format?: "email" | "phone" | "url";
  readonly append: boolean;
}

/** Its fact is the id of a photo of the session. */
interface PhotoField extends FieldBase {
  readonly type: "photo";
}

export type Field = ChoiceField | BooleanField | NumberField | TextField | PhotoField;

/** The most that a model reads at once, and the default `max_length` of a text field. */
export const MESSAGE_LENGTH = 4_000;

/** A text field that takes more than a message, such as a whole policy. */
export const isDocument = (field: Field | undefined): field is TextField =>
  field?.type === "text" && field.maxLength > MESSAGE_LENGTH;

export const isEmail = (field: Field | undefined) => field?.type === "text" && field.format === "email";

/** The rest of a field that the engine makes up for its own use, and that no customer is asked. */
export const MADE_UP = { label: {}, dependsOn: [], onlyWhenAsked: true, sensitive: false, keep: false } as const;
