export { redactRestored } from "./copies/after-restore.ts";
export { readErasedWords } from "./copies/erased-words.ts";
export { MISS_LENGTH } from "./copies/message-key.ts";
export { holdsMessages } from "./copies/redact-file.ts";
export { completeRegistry, redactTenant } from "./copies/redact-tenant.ts";
export { Redactor, withoutErased } from "./copies/redactor.ts";
export { registerDraft, registerLesson, registerTest, registerVersion } from "./copies/register.ts";
export { readRegistry } from "./copies/registry.ts";
export { isRedactionSigned, isVersionIntact, withRedactionSignedAnew } from "./copies/sign-redaction.ts";
export { eraseConversation, eraseRegisteredCopies, eraseSession } from "./erase.ts";
export { allowlist } from "./masking/allowlist.ts";
export {
  MASK,
  maskedValues,
  maskSensitive,
  textMasker,
  withLiveSensitivity,
} from "./masking/mask-sensitive.ts";
export { isSensitive } from "./masking/sensitive-figures.ts";
export { standInFor } from "./masking/stand-in.ts";
