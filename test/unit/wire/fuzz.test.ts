import assert from 'node:assert/strict';
import fc from 'fast-check';
import { handlersIn } from '../../../src/engine/broker/handlers';
import { Gateway, RefusedError } from '../../../src/engine/gateway';
import { MODES, type Mode } from '../../../src/model/quorum';
import { Batch, MalformedError, ZERO_UUID, buildBatch, toUtf8 } from '../../../src/protocol';
import { concat } from '../../../src/protocol/bytes';
import { readResponse, requestFrame } from '../../../src/protocol/frames';
import { Run } from '../../../src/scenario/run';
import { decompress } from '../../../src/wire';
import { ANY_SCALARS, SEED, damaged, messageOf, versionsOf, type Scalars } from '../protocol/arbitrary';

const BATCH = buildBatch([{ timestamp: 1, key: null, value: toUtf8('a') }]);
const NAMES = ['orders', 'billing', 'consumer', '1', '', '__proto__', '__consumer_offsets', 'retention.ms', 'a/b'];

/** With a right length and CRC, so that the damage is found by the code behind those checks. */
function resealed(bytes: Uint8Array): Uint8Array {
  if (bytes.length >= Batch.BATCH_HEADER_BYTES) Batch.seal(bytes);
  return bytes;
}

/** Mostly values that mean something to the cluster, so that requests get past their first check. */
const small = (extreme: number): fc.Arbitrary<number> =>
  fc.constantFrom(0, 0, 0, 1, 1, 2, -1, -1, -2, extreme, -extreme);
const LIKELY_SCALARS: Scalars = {
  ...ANY_SCALARS,
  int8: fc.constantFrom(0, 0, 1, 2, 2, 3, 4, -1, 127),
  int16: small(0x7fff),
  int32: fc.oneof({ arbitrary: small(0x7fffffff), weight: 8 }, fc.constant(10_000)),
  int64: small(2 ** 62),
  string: fc.oneof(fc.constant('orders'), fc.constantFrom(...NAMES)),
  uuid: fc.oneof(fc.constant(ZERO_UUID), ANY_SCALARS.uuid),
  records: fc.array(fc.oneof(fc.constant(BATCH), damaged(BATCH).map(resealed)), { maxLength: 2 }),
};

// FUZZ_ROUNDS=200 looks much further than the test suite has time for.
const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 3);

describe('random requests from a real client', () => {
  for (const mode of MODES)
    it(`get a readable response or a closed connection, and a ${mode} cluster goes on working`, function () {
      this.timeout(20_000 * ROUNDS);
      for (let round = 0; round < ROUNDS; round++) fuzz(SEED + round, mode);
    });
});

function fuzz(seed: number, mode: Mode): void {
  const run = new Run({ mode, config: { 'offsets.topic.num.partitions': 3, 'group.initial.rebalance.delay.ms': 0 } });
  const { cluster } = run;
  cluster.sim.decompress = decompress;
  run.finish([
    { createTopic: { name: 'orders', partitions: 2, replicas: 3 } },
    { startConsumer: { name: 'c1', group: 'billing', topics: ['orders'] } },
    { wait: '1s' },
  ]);
  const gateway = new Gateway(cluster, (id) => ({ host: '127.0.0.1', port: id }));
  const requests = handlersIn(mode).flatMap(({ api, internal }) =>
    versionsOf(api.request).flatMap((version) => {
      const messages = messageOf(api.request.fields, version, LIKELY_SCALARS);
      const numRuns = internal ? 0 : 3;
      return fc.sample(messages, { seed: seed * 100 + version, numRuns }).map((request) => ({ api, version, request }));
    }),
  );
  const [shuffled = []] = fc.sample(fc.shuffledSubarray(requests, { minLength: requests.length }), {
    seed,
    numRuns: 1,
  });

  let answered = 0;
  for (const { api, version, request } of shuffled) {
    const write = (chunks: Uint8Array[]): void => {
      readResponse(api, version, concat(chunks).subarray(4));
      answered++;
    };
    for (const broker of cluster.nodes.brokers.keys()) {
      const link = gateway.accept(broker, { address: '127.0.0.1', write, reset: () => undefined });
      try {
        link.receive(concat(requestFrame(api, { version, correlationId: 1, clientId: 'app' }, request)).subarray(4));
        run.advance(cluster.nowMs + 20);
      } catch (cause) {
        if (!(cause instanceof RefusedError || cause instanceof MalformedError)) {
          throw new Error(`seed ${seed}: ${api.name} v${version} ${JSON.stringify(request)}`, { cause });
        }
      }
      link.close();
    }
  }
  assert.ok(cluster.state().brokers[1]?.up && cluster.timers().length > 0);
  assert.ok(answered > 2 * requests.length, `seed ${seed}: only ${answered} responses`);

  const failure = run.finish([
    { createTopic: { name: 'fresh', partitions: 1, replicas: 3 } },
    { produce: { topic: 'fresh', values: ['still here'] } },
    { wait: '1m' },
    { expect: { topics: { fresh: { partitions: [{ highWatermark: 1 }] } } } },
  ]);
  assert.equal(failure, undefined, `seed ${seed}: ${JSON.stringify(failure)}`);
}
