import { readShop, ShopClient, ShopFault, shopAddress } from "#flow";
import { HttpProblem } from "#http";
import { sendPublicOnly } from "#outbound";
import { STOCK_OPERATIONS } from "#protocol";
import { route } from "../route.ts";

export const fetchCatalogueRoute = route({
  operation: STOCK_OPERATIONS.fetchCatalogue,
  role: "editor",
  repeatsItself: true,
  log: ({ body }) => ({ target: shopAddress(body.address).host }),
  async handle({ ports, tenant: { settings }, body, response }) {
    // Only the operator's own addresses may be private ones. The feed's secret is not for an editor to send.
    const trusted = settings.trusted.shop;
    const left = new AbortController();
    response.on("close", () => left.abort());
    const client = new ShopClient({ send: sendPublicOnly(trusted, ports.proxy), signal: left.signal });
    try {
      return await readShop(client, shopAddress(body.address));
    } catch (error) {
      if (!(error instanceof ShopFault)) throw error;
      throw new HttpProblem(422, "shop_not_read", error.message, { causes: [error.why] });
    }
  },
});
