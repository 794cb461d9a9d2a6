import { languageFor, saleOf } from "#conversation";
import { hasCaughtUp } from "#flow";
import { HttpProblem } from "#http";
import { STOCK_OPERATIONS as OPERATIONS, Order } from "#protocol";
import { changeShelf, productView, replacedPrice, variantViews } from "#release";
import { allSecrets, collection, folderOf, hashKeyOf } from "#store";
import { admitSources, ON_A_DRAFT } from "../editor/admit-sources.ts";
import { inPool } from "../editor/in-pool.ts";
import { type Route, route } from "../route.ts";
import { sign } from "../sign.ts";
import { completeShopRoute } from "./complete-shop.ts";
import { fetchCatalogueRoute } from "./fetch-catalogue.ts";

const IDS_LOGGED = 50;

export const STOCK_ROUTES: readonly Route[] = [
  route({
    operation: OPERATIONS.listStock,
    role: "any",
    log: false,
    async handle({ ports, tenant, query }) {
      const { live, trial, shelf } = await ports.compiled.current(tenant.name, tenant.settings.hours.zone);
      const language = languageFor(tenant, live, query.language);
      // Servers see a recall and a feed's hold alike, and only the stored shelf tells them apart.
      const stored = new Map((await ports.versions.shelf(tenant.name).get())?.items.map((item) => [item.id, item]));
      const tried = [...(trial?.knowledge.products ?? [])].filter(([id]) => !live.knowledge.products.has(id));
      const products = new Map([...live.knowledge.products, ...tried]);
      const dropped = [...stored].filter(([id, { withdrawn }]) => withdrawn && !products.has(id));
      const all = [
        ...products.values(),
        ...dropped.map(([id]) => ({ id, name: { und: id }, active: false, columns: new Map() })),
      ];
      const items = all.map((product) => {
        const { withdrawn = false, held } = stored.get(product.id) ?? {};
        const stock = shelf.items.get(product.id);
        return {
          ...productView(product, language, tenant.settings.shop, stock),
          variants: variantViews(product, language, tenant.settings.shop, stock, stored.get(product.id)),
          replaced_price: replacedPrice(product, language, tenant.settings.shop, stored.get(product.id)),
          withdrawn,
          held: held && !hasCaughtUp(live, product.id, held) ? held.cells : undefined,
        };
      });
      return { items };
    },
  }),
  route({
    operation: OPERATIONS.setStock,
    role: "any",
    bodyLimit: "5mb",
    log({ body: { items } }, { updated }) {
      const having = (withdrawn: boolean) => items.flatMap((item) => (item.withdrawn === withdrawn ? item.id : []));
      const offers = items.flatMap(({ id, amount, variants = {} }) => [
        { id, amount },
        ...Object.entries(variants).map(([variant, offer]) => ({ id: `${id}/${variant}`, amount: offer.amount })),
      ]);
      const prices = offers.flatMap(({ id, amount }) => (typeof amount === "number" ? `${id} → ${amount}` : []));
      const prices_put_back = offers.flatMap(({ id, amount }) => (amount === null ? id : []));
      const lists = Object.entries({ recalled: having(true), lifted: having(false), prices, prices_put_back }).filter(
        ([, ids]) => ids.length > 0,
      );
      const named = Object.fromEntries(lists.map(([name, ids]) => [name, ids.slice(0, IDS_LOGGED).join(", ")]));
      return { target: items.length === 1 ? items[0]?.id : undefined, detail: { updated, ...named } };
    },
    handle: ({ ports, tenant, body }) => changeShelf(ports, tenant.name, body.items),
  }),
  route({
    operation: OPERATIONS.readFeed,
    role: "any",
    log: false,
    async handle({ ports: { versions, compiled }, tenant: { name, settings } }) {
      const state = settings.feed && (await versions.feed(name).state.get());
      const { checked_at = null, fault = null, taken } = state ?? {};
      // Once another export is live, the counts are stale until the next fetch.
      const waits =
        taken &&
        taken.added + taken.changed > 0 &&
        taken.against === ((await compiled.live(name)).knowledge.exportHash ?? "");
      const proposal = waits ? { added: taken.added, changed: taken.changed } : null;
      const { at: taken_at = null, unpriced = [] } = taken ?? {};
      return { configured: settings.feed !== undefined, checked_at, taken_at, fault, unpriced, proposal };
    },
  }),
  route({
    operation: OPERATIONS.addConversion,
    role: "orders",
    log: false,
    repeatsItself: true,
    async handle({ ports, tenant: { name }, body: { ref, order_id, amount, currency } }) {
      const sale = await saleOf(ports, name, ref);
      const orders = collection(ports.objects, Order, folderOf(name, "orders"));
      const orderBy = (key: string) => sign(key, "order", name, String(order_id));
      let key = hashKeyOf(ports.secret, name);
      // A stored hash may also have been made with the server's secret itself.
      const earlier = [...(await ports.sessions.moves.hashKeys(ports, name)).slice(1), ...allSecrets(ports)];
      for (const old of earlier) if (await orders.at(orderBy(old)).get()) key = old;
      const [order, own] = [orderBy(key), sign(key, "sale", sale.key)];
      const first = await orders.at(order).update((held) => (held ? undefined : { sale: own }));
      return { counted: first?.sale === own && (await sale.note({ order, amount, currency: currency.toUpperCase() })) };
    },
  }),
  fetchCatalogueRoute,
  completeShopRoute,
  route({
    operation: OPERATIONS.viewCatalogue,
    ...ON_A_DRAFT,
    // The draft's export, and in base64 the one that is to replace it.
    bodyLimit: "150mb",
    async handle({ ports, tenant: { name, settings }, body: { sources, upload, from_feed, ...rest } }) {
      const fed = from_feed ? await ports.versions.feed(name).file.get() : undefined;
      if (fed === null) throw new HttpProblem(404, "not_found", "No feed has been taken yet.");
      const uploaded = upload === undefined ? undefined : Buffer.from(upload, "base64");
      const bytes = fed ? Buffer.from(fed.text) : uploaded;
      const { shop } = settings;
      return inPool(name, "viewCatalogue", { ...rest, tenant: name, sources: admitSources(sources), bytes, shop });
    },
  }),
];
