import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

public class PlainClient {
  public static void main(String[] args) throws Exception {
    var settings = new Properties();
    settings.put("bootstrap.servers", args[1]);
    if (args[0].equals("produce")) {
      settings.put("compression.type", args[3]);
      if (args[4].equals("all")) settings.put("acks", "all");
      produce(settings, args[2]);
    } else if (args[0].equals("transact")) {
      Transactions.transact(args[1], args[2], args[3]);
    } else if (args[0].equals("transform")) {
      Transactions.transform(args[1], args[2], args[3], args[4]);
    } else {
      if (args[4].equals("committed")) settings.put("isolation.level", "read_committed");
      if (args[0].equals("reconcile")) settings.put("group.protocol", "consumer");
      settings.put("group.id", args[3]);
      settings.put("auto.offset.reset", "earliest");
      consume(settings, args[2]);
    }
  }

  static void produce(Properties settings, String topic) throws Exception {
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      Lines.sendAll(topic, record -> {
        var outcome = new CompletableFuture<Void>();
        producer.send(record, (metadata, error) -> {
          if (error == null) outcome.complete(null);
          else outcome.completeExceptionally(error);
        });
        return outcome;
      });
    }
  }

  static void consume(Properties settings, String topic) {
    var ended = CompletableFuture.runAsync(Lines::awaitEndOfInput);
    try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(topic));
      while (!ended.isDone()) consumer.poll(Duration.ofMillis(200)).forEach(Lines::print);
    }
  }
}
