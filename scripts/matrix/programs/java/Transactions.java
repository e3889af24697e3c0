import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The roles `transact` and `transform`. */
final class Transactions {
  static void transact(String bootstrap, String topic, String id) throws Exception {
    try (var producer = producer(bootstrap, id)) {
      producer.beginTransaction();
      for (String line : Lines.input()) {
        if (line.contains(":")) {
          producer.send(Lines.record(topic, line)).get();
          continue;
        }
        if (line.equals("commit")) producer.commitTransaction();
        else producer.abortTransaction();
        producer.beginTransaction();
      }
    }
  }

  static void transform(String bootstrap, String topic, String source, String id) throws Exception {
    var settings = new Properties();
    settings.put("bootstrap.servers", bootstrap);
    settings.put("group.id", id);
    settings.put("auto.offset.reset", "earliest");
    settings.put("enable.auto.commit", "false");
    settings.put("isolation.level", "read_committed");
    settings.put("max.poll.records", "10");
    var ended = CompletableFuture.runAsync(Lines::awaitEndOfInput);
    try (var producer = producer(bootstrap, id);
        var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(source));
      while (!ended.isDone()) {
        var records = consumer.poll(Duration.ofMillis(200));
        if (records.isEmpty()) continue;
        var offsets = new HashMap<TopicPartition, OffsetAndMetadata>();
        try {
          producer.beginTransaction();
          for (var record : records) {
            producer.send(Lines.record(topic, record.value() + ":" + record.value().toUpperCase(Locale.ROOT)));
            offsets.put(new TopicPartition(source, record.partition()), new OffsetAndMetadata(record.offset() + 1));
          }
          producer.sendOffsetsToTransaction(offsets, consumer.groupMetadata());
          // Keeps the transaction open long enough for a crash to be aimed at it.
          Thread.sleep(200);
          producer.commitTransaction();
          records.forEach(record -> System.out.println("acked " + record.value()));
        } catch (KafkaException error) {
          System.err.println(error);
          producer.abortTransaction();
          for (var partition : records.partitions()) consumer.seek(partition, records.records(partition).get(0).offset());
        }
      }
    }
  }

  private static KafkaProducer<String, String> producer(String bootstrap, String id) {
    var settings = new Properties();
    settings.put("bootstrap.servers", bootstrap);
    settings.put("transactional.id", id);
    var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    producer.initTransactions();
    return producer;
  }
}
