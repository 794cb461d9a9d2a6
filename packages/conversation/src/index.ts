export { type Claim, LINK_DAYS, reminderLink, resumeLink } from "./access.ts";
export { admitAnswers, isSessionFull, longestMessage } from "./admission/admit.ts";
export { phrasedRefusal, Refusal } from "./admission/refusal.ts";
export { Chat } from "./chat.ts";
export { servingContext, timingFor } from "./commit/context.ts";
export { withOpeningHours } from "./commit/opening-hours.ts";
export { withdrawOutdatedAdvice } from "./commit/recall.ts";
export { passesTime, passTime } from "./commit/time.ts";
export type { RunTurn, SessionWriter, Turns } from "./commit/turns.ts";
export { contactOf, phonesOf } from "./contact/contact.ts";
export { countryOf } from "./contact/country.ts";
export { bracketedForm } from "./contact/international-form.ts";
export { attendedAt, detailFieldsOf, leadRequestOf } from "./contact/lead.ts";
export { addressHistory, mailAddressOf, reminderAddressHistory } from "./contact/mail-address.ts";
export {
  hasStopped,
  recipientIn,
  recipientOf,
  type StopPorts,
  stopLink,
  stopReminders,
  stopToken,
} from "./contact/stop-list.ts";
export { inputOfFile } from "./files/input-of-file.ts";
export { readFile } from "./files/stored-files.ts";
export { playVoiceNote } from "./files/voice-notes.ts";
export { SAMPLE_RATE, wavOf } from "./files/wav.ts";
export { type AdviceGiven, adviceGiven, resultOfProblem } from "./history/advice-given.ts";
export { eventOf } from "./history/event-of.ts";
export { changesOf, factsAfter } from "./history/facts-after.ts";
export { identifiedOf, tablesOnPath } from "./history/identified.ts";
export { beginsProblem, type Problem, problemsOf } from "./history/problems.ts";
export { type Task, taskOf } from "./history/task.ts";
export { attentionOf, awaitingStaffSince, readReviews } from "./inbox/attention.ts";
export {
  appOf,
  CHANNEL_MESSAGE,
  channelStateOf,
  isApp,
  isEcho,
  isForChannel,
  withFailedRequeued,
} from "./inbox/channel-state.ts";
export { canDelayIndexing, isLongSession } from "./inbox/indexing-delay.ts";
export { overviewOf } from "./inbox/overview.ts";
export { reasonInWords } from "./inbox/reason-in-words.ts";
export { markSeenByStaff, readSeen } from "./inbox/seen.ts";
export { type Standing, standingOf } from "./inbox/standing.ts";
export { intake, type ReadLimiter } from "./intake/intake.ts";
export { refusedMessageId } from "./intake/refused.ts";
export { screenOf } from "./intake/screen.ts";
export { loadSupervisor, supervise, superviseScripted } from "./intake/supervisor.ts";
export { isExactAnswer, wordsIn } from "./intake/words.ts";
export { isPhotoWanted, readPhoto, reencodeInPool, withPhoto } from "./photos/photos.ts";
export type { StorePorts } from "./ports.ts";
export { withCartLinks } from "./present/cart.ts";
export { readPicture, withPictureUrls } from "./present/pictures.ts";
export { currentMessages, stateAt, transcriptOf } from "./present/present.ts";
export { reportMarkdown, reportOf } from "./present/report.ts";
export { askingTurnOf } from "./references/referred.ts";
export { cardsOf } from "./sales/refs.ts";
export { saleOf } from "./sales/sales.ts";
export { CompiledVersions } from "./tenants/compiled-versions.ts";
export { isDaytime } from "./tenants/daytime.ts";
export { readLogo, servedTheme, storeLogo } from "./tenants/logo.ts";
export { shelfOver } from "./tenants/shelf-over.ts";
export { shopSender } from "./tenants/shop-sender.ts";
export { flowLanguage, isActiveAmong, languageFor, shopName, type Tenant } from "./tenants/tenant.ts";
export { testMail } from "./tenants/test-mail.ts";
