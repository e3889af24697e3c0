// A pattern is a user's text, so it is matched by RE2, which takes linear time.
import { RE2JS, RE2JSException } from 're2js';
import { isInternalTopic } from './names';
import { PATTERN_TOO_LARGE, isPatternTooLarge } from './pattern-size';

/** What is wrong with it as a regular expression, if anything. */
export function patternProblem(pattern: string): string | undefined {
  if (isPatternTooLarge(pattern)) return PATTERN_TOO_LARGE;
  try {
    RE2JS.compile(pattern);
    return undefined;
  } catch (error) {
    if (error instanceof RE2JSException) return error.message.replace(/^error parsing regexp: /, '');
    throw error;
  }
}

/** As in Java, the whole name has to match, and Kafka's internal topics never do. */
export function topicMatcher(pattern: string): (topic: string) => boolean {
  const compiled = RE2JS.compile(pattern);
  return (topic) => !isInternalTopic(topic) && compiled.matches(topic);
}
