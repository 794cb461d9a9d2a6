import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { stringsFor } from "../strings.ts";

export const Language = createContext("en");

export const useStrings = () => stringsFor(useContext(Language));
