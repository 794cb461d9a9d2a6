import { expect, it } from "vitest";
import { unsetDetails } from "./unset-details.ts";

const product = (url?: string) => ({ path: "/?p=1", columns: new Map(url ? [["url", { en: url }]] : []) });
const proposed = (products, earlier = []) => unsetDetails(products, earlier, { currency: "ARS" })[0].proposal;

it("proposes the address that an earlier catalogue linked to, and never a lone link to elsewhere", () => {
  expect(proposed([product()], [product("https://shop.example/blog/product/gel/")])).toBe("https://shop.example/blog");
  expect(proposed([product(), product(), product("https://other.example/book")])).toBeUndefined();
});
