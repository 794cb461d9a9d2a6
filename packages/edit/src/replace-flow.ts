import { dictOf, getIn, isDict, setIn } from "./data.ts";
import { FAQS } from "./flow/examples.ts";
import { EXAMPLES_FILE, type Sources } from "./project.ts";
import { isPicture, unusedPictures } from "./unused-pictures.ts";
import { readYaml } from "./yaml/read.ts";
import { rewriteYaml } from "./yaml/rewrite.ts";

/** The kind of a file that is the shop's own, whichever flow it has. */
const knowledgeIn = (name: string) => /^(catalogue|products|faq)\./.exec(name)?.[1];

/**
 * A tenant's files with another flow. The old one's parts, tables, pictures, tests, cases and examples go with it. The
 * shop's catalogue, products and FAQs stay, and those of `flow` are taken only where the shop has none.
 */
export function replaceFlow(sources: Sources, flow: Sources): Sources {
  const kept = Object.entries(sources).filter(([name]) => knowledgeIn(name));
  const kinds = new Set(kept.map(([name]) => knowledgeIn(name)));
  const brought = Object.entries(flow).filter(([name]) => !kinds.has(knowledgeIn(name)));
  const pictures = Object.entries(sources).filter(([name]) => isPicture(name));
  const files = Object.fromEntries([...pictures, ...kept, ...brought]);
  const examples = kinds.has("faq") ? withFaqExamples(sources[EXAMPLES_FILE], flow[EXAMPLES_FILE]) : undefined;
  if (examples) files[EXAMPLES_FILE] = examples;
  for (const name of unusedPictures(files)) delete files[name];
  return files;
}

/** The new examples, with the questions that staff had taught for their FAQs. Undefined if there are none. */
function withFaqExamples(old = "", text = ""): string | undefined {
  const taught = getIn(readYaml(old)?.data, [FAQS]);
  if (!isDict(taught)) return undefined;
  const examples = readYaml(text)?.data;
  const all = new Map([...dictOf(getIn(examples, [FAQS])), ...taught]);
  return rewriteYaml(text, setIn(dictOf(examples), [FAQS], all, true));
}
