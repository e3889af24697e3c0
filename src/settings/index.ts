// The one catalogue of Kafka's settings.
export { type AssignorName, ASSIGNORS } from './assignors';
export { findSetting, knownSettings, type Scope, SCOPES, type Setting, type SettingType } from './catalogue';
export { LEGACY_CONSUMER } from './definitions';
export { checkSettings, type SettingProblem } from './check';
export { resolveSettings, type Settings, topicSettings } from './resolve';
export { defaultValue, parseValue, type SettingValue } from './value';
