import { defineStrings } from "../kit/index.ts";
import { en } from "./words/en.ts";
import { es } from "./words/es.ts";

export const useStrings = defineStrings({ en, es });
