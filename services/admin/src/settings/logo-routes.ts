import { readLogo, storeLogo } from "#conversation";
import { MB } from "#flow";
import { HttpProblem, uploadOf } from "#http";
import { LOGO_LIMITS, SETTINGS_PAGE_OPERATIONS as OPERATIONS, uploadedLogo } from "#protocol";
import { logoOf } from "#store";
import { route } from "../route.ts";
import { changeSettings } from "./routes.ts";

const UPLOADS_A_MINUTE = 20;

const tooLarge = () =>
  new HttpProblem(
    413,
    "logo_too_large",
    `A logo may have ${LOGO_LIMITS.megabytes} MB and ${LOGO_LIMITS.megapixels} megapixels.`,
  );

export const LOGO_ROUTES = [
  route({
    operation: OPERATIONS.uploadLogo,
    role: "owner",
    log: () => ({}),
    async handle(call) {
      const { ports, tenant, request, response } = call;
      // Customers' photos wait in the same pool.
      await ports.counters.limit(`logos/${tenant.name}`, UPLOADS_A_MINUTE, 60, "logos");
      const bytes = await uploadOf(request, response)(LOGO_LIMITS.megabytes * MB);
      if (!bytes) throw tooLarge();
      const stored = await storeLogo(ports.objects, tenant.name, bytes);
      if ("refused" in stored)
        throw stored.refused === "photo_too_large"
          ? tooLarge()
          : new HttpProblem(400, "not_a_logo", "A logo is a PNG, JPEG, WebP or HEIC picture.");
      const logo = uploadedLogo(stored.id);
      await changeSettings(call, { theme: { logo } });
      return { logo };
    },
  }),
  route({
    operation: OPERATIONS.removeLogo,
    role: "owner",
    log: () => ({}),
    async handle(call) {
      await changeSettings(call, { theme: { logo: null } });
      await logoOf(call.ports.objects, call.tenant.name).delete();
    },
  }),
  route({
    operation: OPERATIONS.readLogo,
    role: "owner",
    log: false,
    async handle({ ports, tenant, params, response }) {
      const { headers, bytes } = await readLogo(ports.objects, tenant, params.id);
      response.set(headers).send(bytes);
    },
  }),
];
