// The one catalogue of Kafka's settings.
export { type AssignorName, ASSIGNORS } from './assignors';
export {
  findSetting,
  knownSettings,
  type Scope,
  SCOPES,
  type Setting,
  type SettingType,
  type Target,
} from './catalogue';
export { type ClientName, CLIENTS, nativeName, NEVER, SIMULATED_CLIENTS, type SimulatedClient } from './clients';
export { LEGACY_CONSUMER, type Mode, VERSIONS } from './definitions';
export { checkSettings, type SettingProblem, settingsKeptBy } from './check';
export { resolveSettings, type Settings, topicSettings } from './resolve';
export { defaultValue, parseValue, type SettingValue } from './value';
