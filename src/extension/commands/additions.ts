import * as vscode from 'vscode';
import { isInternalTopic } from '../../model/names';
import type { ClusterState } from '../../model/state';
import type { Sessions } from '../session/sessions';
import type { Subject } from '../trees/row';
import { act, usableSession, type Commands, type RowArgument } from './command';
import { askForAction, fillInAndAct, type Field, type Form } from './form';
import { targetedCommands } from './targeted';
import { freeName, typedList, typedNumber, typedSettings } from './typed-values';

const FIRST_TOPIC = 'orders';

/** Commands that add and remove topics, clients and records. */
export function additionCommands(sessions: Sessions): Commands {
  const withForm =
    <Name extends string>(formFor: (state: ClusterState, subject: Subject) => Form<Name>) =>
    async (argument: RowArgument): Promise<void> => {
      const session = usableSession(sessions);
      if (session) await fillInAndAct(session, formFor(session.state(), argument?.subject ?? {}));
    };
  return {
    createTopic: withForm(topicForm),
    startConsumer: withForm(consumerForm),
    startProducer: withForm(producerForm),
    produce: withForm(recordsForm),
    ...targetedCommands(sessions, {
      electPreferred: { wanted: 'topic', run: (session, { topic }) => act(session, { electPreferred: topic }) },
      addPartitions: {
        wanted: 'topic to add partitions to',
        run(session, { topic }) {
          const now = session.state().topics[topic]?.partitions.length ?? 0;
          const field = { prompt: `How many partitions in all? It has ${now}.`, value: String(now + 1) };
          return askForAction(session, `Add Partitions to ${topic}`, field, (total) => ({
            addPartitions: { topic, total: typedNumber(total) },
          }));
        },
      },
      deleteTopic: {
        wanted: 'topic to delete',
        async run(session, { topic }) {
          const question = `Delete the topic ${topic} and its records?`;
          if (!(await vscode.window.showWarningMessage(question, { modal: true }, 'Delete'))) return;
          await act(session, { deleteTopic: topic });
        },
      },
    }),
  };
}

const settingsField = (example: string, value = ''): Field => ({
  label: 'Settings',
  prompt: `Under Kafka's names, such as ${example}`,
  value,
  whenEmpty: "Kafka's defaults",
});

function likelyTopic(state: ClusterState, { topic }: Subject): string {
  const choices = [topic, ...Object.keys(state.topics)];
  return choices.find((name) => name !== undefined && !isInternalTopic(name)) ?? FIRST_TOPIC;
}

function topicForm({ topics, brokers }: ClusterState): Form<'name' | 'partitions' | 'replicas' | 'config'> {
  const registered = Object.values(brokers).filter((broker) => broker.registered).length;
  const whenEmpty = "the broker's default";
  return {
    title: 'Create Topic',
    fields: {
      name: {
        label: 'Name',
        prompt: "The topic's name",
        value: FIRST_TOPIC in topics ? freeName('topic', topics) : FIRST_TOPIC,
      },
      partitions: { label: 'Partitions', prompt: 'How many partitions?', value: '3', whenEmpty },
      replicas: {
        label: 'Replicas',
        prompt: 'How many copies of each partition?',
        value: String(Math.max(1, Math.min(3, registered))),
        whenEmpty,
      },
      config: settingsField('min.insync.replicas=2, retention.ms=60000'),
    },
    toStep: ({ name, partitions, replicas, config }) => ({
      createTopic: {
        name,
        partitions: typedNumber(partitions),
        replicas: typedNumber(replicas),
        config: typedSettings(config),
      },
    }),
  };
}

function consumerForm(
  state: ClusterState,
  subject: Subject,
): Form<'name' | 'group' | 'topics' | 'processing' | 'config'> {
  const group = subject.group ?? Object.keys(state.groups)[0] ?? 'g1';
  const subscription = Object.values(state.groups[group]?.members ?? {})[0]?.subscription;
  const topics = subject.topic === undefined && subscription?.length ? subscription : [likelyTopic(state, subject)];
  return {
    title: 'Start Consumer',
    fields: {
      name: { label: 'Name', prompt: 'Its name, which is also its client.id', value: freeName('c', state.nodes) },
      group: { label: 'Group', prompt: 'Its group.id', value: group },
      topics: { label: 'Topics', prompt: 'The topics to subscribe to, separated by commas', value: topics.join(', ') },
      processing: { label: 'Time per record', prompt: 'How long its application takes, such as 50ms or 2s', value: '' },
      config: settingsField('session.timeout.ms=10000, auto.offset.reset=earliest'),
    },
    toStep: (values) => ({
      startConsumer: {
        ...values,
        topics: typedList(values.topics),
        processing: values.processing || undefined,
        config: typedSettings(values.config),
      },
    }),
  };
}

function producerForm(state: ClusterState, subject: Subject): Form<'name' | 'topic' | 'every' | 'config'> {
  return {
    title: 'Start Producer',
    fields: {
      name: { label: 'Name', prompt: 'Its name, which is also its client.id', value: freeName('p', state.nodes) },
      topic: { label: 'Topic', prompt: 'The topic that it keeps sending to', value: likelyTopic(state, subject) },
      every: { label: 'One record every', prompt: 'The time between records, such as 100ms or 2s', value: '1s' },
      config: settingsField('acks=1, linger.ms=20'),
    },
    toStep: (values) => ({ startProducer: { ...values, config: typedSettings(values.config) } }),
  };
}

function recordsForm(
  state: ClusterState,
  subject: Subject,
): Form<'topic' | 'values' | 'key' | 'partition' | 'producer'> {
  return {
    title: 'Produce Records',
    fields: {
      topic: { label: 'Topic', prompt: 'The topic to send to', value: likelyTopic(state, subject) },
      values: { label: 'Values', prompt: 'One value for each record, separated by commas', value: 'a, b, c' },
      key: { label: 'Key', prompt: 'The key of every record', value: '' },
      partition: {
        label: 'Partition',
        prompt: "The partition's number",
        value: subject.partition?.toString() ?? '',
        whenEmpty: "the producer's choice",
      },
      producer: { label: 'Producer', prompt: 'The name of a running producer', value: '', whenEmpty: 'a default one' },
    },
    toStep: ({ topic, values, key, partition, producer }) => ({
      produce: {
        topic,
        values: typedList(values),
        key: key || undefined,
        partition: typedNumber(partition),
        producer: producer || undefined,
      },
    }),
  };
}
