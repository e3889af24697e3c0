import java.io.*;
import java.time.Duration;
import java.util.*;
import kafka.server.KafkaConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.errors.InvalidSessionTimeoutException;
import org.apache.kafka.common.serialization.*;

/** Says of each config on standard input whether Apache Kafka's own classes accept it. */
public class Verdicts {
  static final Map<String, String> ASSIGNORS =
      Map.of("range", "RangeAssignor", "roundrobin", "RoundRobinAssignor", "cooperative-sticky", "CooperativeStickyAssignor");

  public static void main(String[] args) throws Exception {
    var input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      var words = line.split(" ");
      var config = new Properties();
      for (int i = 1; i < words.length; i++) config.put(words[i].split("=")[0], words[i].split("=")[1]);
      config.computeIfPresent("partition.assignment.strategy", (name, value) -> String.join(",",
          Arrays.stream(value.toString().split(",")).map(each -> "org.apache.kafka.clients.consumer." + ASSIGNORS.get(each)).toList()));
      try {
        if (words[0].equals("broker")) broker(config, args[0].contains("3.9"));
        else client(words[0], config, args[1]);
        System.out.println("accepted");
      } catch (RuntimeException error) {
        Throwable cause = error;
        while (cause.getCause() != null) cause = cause.getCause();
        var isRejected = cause instanceof InvalidSessionTimeoutException || String.valueOf(cause.getMessage()).contains("InitProducerId");
        System.out.println((isRejected ? "rejected: " : "refused: ") + cause.getMessage());
      }
    }
    System.exit(0);
  }

  static void broker(Properties config, boolean hasZooKeeper) {
    if (hasZooKeeper) config.put("zookeeper.connect", "127.0.0.1:2181");
    else config.putAll(Map.of("process.roles", "broker", "node.id", "1", "controller.listener.names", "CONTROLLER",
        "controller.quorum.voters", "2@127.0.0.1:9093", "listeners", "PLAINTEXT://127.0.0.1:9092"));
    KafkaConfig.fromProps(config, false);
  }

  static void client(String role, Properties config, String bootstrap) throws Exception {
    config.put("bootstrap.servers", bootstrap);
    if (role.startsWith("producer")) {
      var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
      try {
        if (role.endsWith("+")) producer.initTransactions();
      } finally {
        producer.close(Duration.ZERO);
      }
      return;
    }
    config.put("group.id", UUID.randomUUID().toString());
    try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      if (!role.endsWith("+")) return;
      consumer.subscribe(List.of("verdicts"));
      while (consumer.assignment().isEmpty()) consumer.poll(Duration.ofMillis(100));
    }
  }
}
