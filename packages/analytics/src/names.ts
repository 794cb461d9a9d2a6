import { factOf, labelsOf, localize, type Version, Wording } from "#engine";

/** What the live version calls the things that were counted. One that it no longer has goes by its id. */
export function namesIn(version: Version, language: string) {
  const { flow, knowledge } = version;
  const { nodes } = labelsOf(version, language);
  const wording = new Wording(flow, language);
  return {
    product: (id: string) => localize(knowledge.products.get(id)?.name ?? {}, language) || id,
    field: (name: string) => localize(flow.fields.get(name)?.label ?? {}, language) || name,
    node: (id: string) => factOf(nodes, id) ?? id,
    value: (field: string, value: string) => wording.fact(field, { [field]: value }) || value,
    isSensitive: (field: string) => flow.fields.get(field)?.sensitive === true,
  };
}

export type Names = ReturnType<typeof namesIn>;
