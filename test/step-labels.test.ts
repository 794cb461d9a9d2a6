import { expect, it } from "vitest";
import { labelsOf } from "#engine";
import { loadTenant } from "#flow";
import { CHECKOUT } from "./support/serve.ts";

it.each(["jardin", "piscina", "router"])("calls no step of the example %s by its id, in Spanish", async (name) => {
  const { version } = await loadTenant(CHECKOUT, name);
  const labels = Object.entries(labelsOf(version, "es").nodes);
  expect(labels.filter(([id, label]) => label === id.replaceAll("_", " "))).toEqual([]);
});
