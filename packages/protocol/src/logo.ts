export const LOGO_LIMITS = { megabytes: 5, megapixels: 25 };

/** `theme.logo` names an upload by its hash alone, so the setting holds on another server, or under another name. */
export const uploadedLogo = (id: string) => `upload:${id}`;

/** Undefined for a logo that is an address. */
export const uploadedLogoId = (logo = "") => /^upload:([0-9a-f]{16})$/.exec(logo)?.[1];
