/** A refusal, on its way into a response. It is returned, never thrown. */
export class KafkaError {
  constructor(
    readonly code: number,
    readonly message: string | null = null,
  ) {}
}
