// The least that makes a file the config of one client.
import { readConfig } from '../../../src/config';
import type { Block } from '../../../src/config/block';
import { formatOf } from '../../../src/config/formats';

type File = [name: string, text: string];

export const blocksIn = (name: string, text: string): readonly Block[] =>
  readConfig(text, formatOf(name)!, name).blocks;

const go = (module: string, body: string): File => [
  'a.go',
  `package main\nimport "${module}"\nfunc main() {\n${body} }`,
];

export const SOURCES = {
  /** `pairs` has spaces between its settings. */
  java: (role: string, pairs: string): File => [
    `${role}.properties`,
    `${role === 'server' ? 'broker.id=1' : 'bootstrap.servers=a:1'}\n${pairs.replaceAll(' ', '\n')}`,
  ],
  librdkafka: (pairs: string): File => [
    'a.py',
    `from confluent_kafka import Consumer\nConsumer({'group.id': 'g', ${pairs}})`,
  ],
  kafkaPython: (pairs: string): File => [
    'a.py',
    `from kafka import KafkaConsumer\nKafkaConsumer('t', group_id='g', ${pairs})`,
  ],
  kafkajs: (pairs: string): File => [
    'a.js',
    `const { Kafka } = require('kafkajs');\nnew Kafka({}).consumer({ groupId: 'g', ${pairs} });`,
  ],
  sarama: (line: string): File => go('github.com/IBM/sarama', `c := sarama.NewConfig()\n${line};`),
  franz: (option: string): File => go('github.com/twmb/franz-go/pkg/kgo', `kgo.NewClient(${option})`),
};
