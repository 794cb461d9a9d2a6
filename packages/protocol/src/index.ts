export {
  ACCESS_OPERATIONS,
  type InvitationAcceptance,
  type InvitationList,
  type InvitationView,
  type MadeInvitation,
  type MadeToken,
  type MailState,
  type OpenInvitation,
  type ResetLink,
  StaffLanguage,
  type TokenList,
  TokenRole,
  type TokenView,
} from "./access.ts";
export {
  AccountList,
  AccountName,
  AccountView,
  LogEntry,
  LogPage,
  Me,
  PASSWORD_LENGTH,
  Password,
  StaffRole,
} from "./accounts.ts";
export { ADMIN_OPERATIONS } from "./admin.ts";
export {
  Analytics,
  type AnalyticsQuery,
  latencyAt,
  latencyStep,
  type MailedReport,
  type Mend,
  type Metric,
  READ_ANALYTICS,
  REPORT_OPERATIONS,
  type Resolution,
  type Summary,
  type TrialFigures,
  tallyName,
  tallyParts,
} from "./analytics.ts";
export type { Acceptance, Cautions, ExportChanges } from "./catalogue.ts";
export {
  type Address,
  type AnyChannel,
  type ChannelCause,
  ChannelName,
  type ChannelState,
  Customer,
  DeliveryStatus,
  type InboundMessage,
  type OutboundMessage,
  RecallSubscription,
  Thread,
  type TickedItems,
} from "./channel.ts";
export {
  Action,
  Answers,
  type Audio,
  Card,
  ClickRequest,
  ClientPhrase,
  type EmergencyLine,
  EventsQuery,
  Facts,
  FILE_LIMITS,
  Figure,
  FollowUpAction,
  type Input,
  Measure,
  Message,
  MessageRequest,
  type Offer,
  PHOTO_LIMITS,
  PhotoQuery,
  ProblemDetails,
  Profile,
  Question,
  Report,
  ReportQuery,
  Result,
  SeenRequest,
  Started,
  StartRequest,
  State,
  Status,
  SummaryItem,
  Turn,
  Value,
  VOICE_LIMITS,
  VoiceQuery,
  type Working,
} from "./chat.ts";
export { CHAT_OPERATIONS } from "./chat-operations.ts";
export { ErasedWords, KnownMessages } from "./copies.ts";
export type { Custody, Emergency } from "./custody.ts";
export {
  Delivery,
  isMailbox,
  Lease,
  type MailCause,
  Receipt,
  ReminderStop,
  ReportDelivery,
  ScheduleNote,
  type UnreadNotice,
  UnreadQueue,
  WebhookEvent,
} from "./delivery.ts";
export {
  type AdviceChange,
  type Checked,
  type Conflict,
  type DecodedTable,
  type DraftFinding,
  EDITOR_OPERATIONS,
  type Imported,
  type ImportedDiagram,
  type Merged,
  type Outdated,
  type PreviewRequest,
  type PreviewTurn,
  type PublishReport,
  type Served,
  type SetUp,
  type Side,
  StoredDraft,
  type TableView,
  type VersionList,
} from "./editor.ts";
export { Breach, type Exploration, type ExplorerEvent, type ProductChange, type ToldBreach } from "./exploration.ts";
export { FollowUp, LaterFeedback, Timing } from "./follow-up.ts";
export { Health, type Trouble, Troubles } from "./health.ts";
export {
  type Approval,
  FieldInput,
  GoldenRequest,
  type Identified,
  type Labels,
  ProposedTest,
  ProposedTests,
  ResolutionKind,
  SAVED_REPLIES,
  SavedReplies,
  SessionDetail,
  SessionItem,
  SessionList,
  type SessionQuery,
  type Team,
  TranscriptLine,
} from "./inbox.ts";
export { RunTurnRequest, StaffTurnRequest, TIME_REQUEST } from "./internal.ts";
export { LEAD_OPERATIONS, Lead, LeadList } from "./leads.ts";
export {
  type Confused,
  LEARNING_OPERATIONS,
  type Learned,
  type LearnRequest,
  type Misread,
  type Misses,
  type TeachPlan,
  type TeachStep,
  type Topic,
  type TriedCases,
} from "./learning.ts";
export { CarriedKeys, CarriedLink, ImportedTenant, type ImportFault, LEAVING_OPERATIONS, ShopList } from "./leaving.ts";
export type { LogAction } from "./log-actions.ts";
export { LOGO_LIMITS, uploadedLogo, uploadedLogoId } from "./logo.ts";
export { type Mapping, type MappingView, type MappingWords, MEANINGS, type Meaning } from "./mapping.ts";
export {
  type DraftRemark,
  MODEL_DRAFT_OPERATIONS,
  type ModelDraftList,
  type ModelDraftSummary,
  type ModelDraftView,
  type ProposedRule,
} from "./model-drafts.ts";
export { openApi } from "./openapi.ts";
export type { Operation } from "./operation.ts";
export type { PeriodQuery } from "./period.ts";
export { retryAfter } from "./retry-after.ts";
export { AnalyzeRequest, Review, ReviewFinding } from "./review.ts";
export { Envelope, FilePart, IndexSettings, Photo, Seen, SessionHead, StoredTurn, sinceResolved } from "./session.ts";
export { migrateSessionHead, SessionHead1 } from "./session-format-1.ts";
export {
  SETTINGS_OPERATIONS,
  type SettingFault,
  type SettingsPatch,
  type SettingsView,
  StoredSettings,
} from "./settings.ts";
export {
  type ChannelCheck,
  type MailTestResult,
  SETTINGS_PAGE_OPERATIONS,
  StoredLogo,
  type WebhookTestResult,
  type WhatsAppTestResult,
} from "./settings-page.ts";
export {
  type DatedSale,
  type FeedFault,
  FeedFile,
  FeedState,
  type Hold,
  Order,
  Sale,
  type ShelfItem,
  type ShelfOffer,
  StoredShelf,
} from "./shelf.ts";
export {
  type Advice,
  type Effect,
  type Event,
  type Evidence,
  firstLanguageOf,
  MOST_COMPARED,
  type Overtaken,
  type Reading,
  Route,
  type SaidMeasure,
  type ShelfRead,
  Smalltalk,
  Snapshot,
  Stepped,
  type Stock,
  type TaskResult,
  type Update,
} from "./step.ts";
export type { StepKind } from "./step-kind.ts";
export {
  type CatalogueRequest,
  type CatalogueView,
  type FeedView,
  type FetchedCatalogue,
  STOCK_OPERATIONS,
  type StockList,
} from "./stock.ts";
export { CREATE_TENANT, type RegisteredTenant, TenantRegister, TenantState } from "./tenants.ts";
export type { TestFault } from "./test-fault.ts";
export {
  FileFault,
  isCustomerTurn,
  isRecallTurn,
  isTimeTurn,
  RECALL_INPUT,
  type Reference,
  SentFile,
  Shared,
  ShopInput,
  TIME_INPUT,
  TurnInput,
  taskResultInput,
  taskResultOf,
} from "./turn-input.ts";
export {
  type AddedFaq,
  type NewFaq,
  QuestionGroups,
  UNANSWERED_OPERATIONS,
  type Unanswered,
  type UnansweredGroup,
} from "./unanswered.ts";
export {
  LivePointer,
  type Publication,
  RemovedProducts,
  StoredVersion,
  type Trial,
} from "./version.ts";
