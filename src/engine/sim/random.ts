import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import { buf as crc32c } from 'crc-32/crc32c';
import { toUtf8, uuidFromBytes } from '../../protocol';

/** One node's stream of chance. It depends on the seed and the name alone, so other nodes never reshuffle it. */
export class Random {
  private readonly generator: RandomGenerator;

  constructor(seed: number, name: string) {
    const generator = xoroshiro128plus(crc32c(toUtf8(`${seed} ${name}`)));
    // Without the jump, close seeds give close first draws.
    generator.jump();
    this.generator = generator;
  }

  /** From `min` to `max`, both included. */
  int(min: number, max: number): number {
    return uniformInt(this.generator, min, max);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return uniformFloat64(this.generator);
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items.length > 0 ? items[this.int(0, items.length - 1)] : undefined;
  }

  /** As Kafka writes topic and cluster ids, which never start with a hyphen. */
  kafkaUuid(): string {
    const uuid = uuidFromBytes(this.uuidBytes());
    return uuid.startsWith('-') ? this.kafkaUuid() : uuid;
  }

  /** As Java writes them, such as in a member id. */
  javaUuid(): string {
    const hex = Array.from(this.uuidBytes(), (byte) => byte.toString(16).padStart(2, '0')).join('');
    return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }

  /** Version 4. */
  private uuidBytes(): Uint8Array {
    return Uint8Array.from({ length: 16 }, (_, index) =>
      index === 6 ? this.int(0x40, 0x4f) : index === 8 ? this.int(0x80, 0xbf) : this.int(0, 0xff),
    );
  }
}
