import { HttpProblem } from "#http";
import { STOCK_OPERATIONS } from "#protocol";
import { route } from "../route.ts";
import { changeSettings } from "../settings/routes.ts";

/**
 * The two settings without which an editor's catalogue makes poor cards. An editor may only fill them in, and changing
 * one is the owner's. The address is stored as an owner's is, so it opens no private address to the server.
 */
export const completeShopRoute = route({
  operation: STOCK_OPERATIONS.completeShop,
  role: "editor",
  log: ({ body: { currency, shop_url } }) => ({ target: [currency, shop_url].filter(Boolean).join(" · ") }),
  async handle(call) {
    const { shop } = call.tenant.settings;
    const held = { currency: shop.currency, shop_url: shop.url };
    const given = { currency: call.body.currency?.trim().toUpperCase(), shop_url: call.body.shop_url?.trim() };
    const keys = (["currency", "shop_url"] as const).filter((key) => given[key] && given[key] !== held[key]);
    const taken = keys.find((key) => held[key]);
    if (taken)
      throw new HttpProblem(
        403,
        "forbidden",
        `catalogue.${taken} is set already. An owner can change it in the settings.`,
      );
    const catalogue = Object.fromEntries(keys.map((key) => [key, given[key]]));
    if (keys.length > 0) await changeSettings(call, { catalogue });
    return { ...held, ...catalogue };
  },
});
