import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;

/** The lines that scripts/matrix/client.ts describes. */
final class Lines {
  static Iterable<String> input() {
    return new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).lines()::iterator;
  }

  static ProducerRecord<String, String> record(String topic, String line) {
    String[] parts = line.split(":", -1);
    var record = new ProducerRecord<>(topic, orNull(parts[0]), orNull(parts[1]));
    record.headers().add("origin", "matrix".getBytes(StandardCharsets.UTF_8));
    return record;
  }

  static void sendAll(String topic, Function<ProducerRecord<String, String>, CompletableFuture<?>> send)
      throws IOException {
    for (String line : input()) {
      send.apply(record(topic, line)).whenComplete((result, error) -> {
        if (error == null) System.out.println("acked " + line);
        else System.err.println(error);
      });
    }
  }

  static void print(ConsumerRecord<String, String> record) {
    var headers = new StringBuilder();
    for (Header header : record.headers()) {
      headers.append(header.key()).append('=').append(new String(header.value(), StandardCharsets.UTF_8));
    }
    System.out.println("record " + orWord(record.key()) + ":" + orWord(record.value()) + ":" + headers);
    if (!orWord(record.value()).startsWith("sleep-")) return;
    try {
      Thread.sleep(Long.parseLong(record.value().substring(6)));
    } catch (InterruptedException error) {
      Thread.currentThread().interrupt();
    }
  }

  static void awaitEndOfInput() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException error) {
      System.err.println(error);
    }
  }

  private static String orNull(String text) {
    return text.isEmpty() ? null : text;
  }

  private static String orWord(String text) {
    return text == null ? "NULL" : text;
  }
}
