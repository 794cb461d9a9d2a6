import type { AriaAttributes } from "react";
import type { Box } from "./boxes.ts";
import type { Form } from "./use-settings-form.ts";

/** A box's control. It hands all but `box` and `form` to the element that its label and its fault belong to. */
export interface InputProps extends AriaAttributes {
  box: Box;
  form: Form;
  name: string;
  id?: string;
  placeholder?: string;
}
