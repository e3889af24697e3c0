import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.serialization.*;

/**
 * The application of src/engine/clients, around Kafka's own consumer or producer.
 * Arguments: the player's port, the bootstrap list, a topic to warm up on, and its role.
 * Once warm, it connects to the player. Commands and reports are lines of tab-separated fields.
 */
public class StoryClient implements ConsumerRebalanceListener {
  private static final Duration POLL = Duration.ofMillis(200);

  private final String bootstrap;
  private final BlockingQueue<String[]> commands = new LinkedBlockingQueue<>();
  private final CountDownLatch closed = new CountDownLatch(1);
  private PrintStream reports = System.out;
  private volatile boolean stopping;
  private volatile long stalledUntilMs;

  private StoryClient(String bootstrap) {
    this.bootstrap = bootstrap;
  }

  public static void main(String[] args) throws Exception {
    StoryClient client = new StoryClient(args[1]);
    String[] role = Arrays.copyOfRange(args, 3, args.length);
    client.warmUp(args[2], List.of(role).contains("group.protocol=consumer") ? "consumer" : "classic");
    // Making a consumer takes a while, but unlike a producer it does nothing until its first poll.
    var consumer = role[0].equals("consumer") ? client.consumer(role[1], role, 6) : null;
    client.listen(new Socket(InetAddress.getByName("127.0.0.1"), Integer.parseInt(args[0])));
    client.run(role, consumer);
  }

  /** Loads the classes of a whole round trip, which takes longer than most of the timers under test. */
  private void warmUp(String topic, String protocol) throws Exception {
    String[] fromStart = {"auto.offset.reset=earliest", "group.protocol=" + protocol};
    try (var producer = producer(new String[0], 0);
        var consumer = consumer(UUID.randomUUID().toString(), fromStart, 0)) {
      producer.send(new ProducerRecord<>(topic, "warm")).get();
      consumer.subscribe(List.of(topic), this);
      while (consumer.poll(POLL).isEmpty());
    }
  }

  private void listen(Socket player) throws IOException {
    player.setTcpNoDelay(true);
    reports = new PrintStream(player.getOutputStream(), true, StandardCharsets.UTF_8);
    var lines = new BufferedReader(new InputStreamReader(player.getInputStream(), StandardCharsets.UTF_8)).lines();
    Thread reader = new Thread(() -> lines.map(line -> line.split("\t", -1)).forEach(command -> {
      if (command[0].equals("stall")) stalledUntilMs = System.currentTimeMillis() + Long.parseLong(command[1]);
      else commands.add(command);
    }));
    reader.setDaemon(true);
    reader.start();
  }

  private void run(String[] role, Consumer<String, String> consumer) throws InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      stopping = true;
      try {
        closed.await();
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
      }
    }));
    try {
      if (nextCommand() == null) return;
      if (consumer == null) produce(role);
      else consume(role, consumer);
    } finally {
      closed.countDown();
    }
  }

  /** Null once it has been told to stop. */
  private String[] nextCommand() throws InterruptedException {
    String[] command = null;
    while (command == null && !stopping) command = commands.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
    return command;
  }

  /** The role's fields: group, topics or else a pattern, milliseconds per record, when to commit, then settings. */
  private void consume(String[] role, Consumer<String, String> consumer) throws InterruptedException {
    try (consumer) {
      if (role[2].isEmpty()) consumer.subscribe(Pattern.compile(role[3]), this);
      else consumer.subscribe(List.of(role[2].split(",")), this);
      try {
        while (!stopping) {
          var records = consumer.poll(POLL);
          if (role[5].equals("before") && !records.isEmpty()) commit(consumer);
          for (var record : records) {
            Thread.sleep(Long.parseLong(role[4]));
            sitOutStall();
            report("received", record.value());
          }
          if (role[5].equals("after") && !records.isEmpty()) commit(consumer);
          sitOutStall();
        }
      } catch (KafkaException error) {
        reportError(error);
      }
    }
  }

  private void commit(Consumer<?, ?> consumer) {
    try {
      consumer.commitSync();
    } catch (KafkaException error) {
      reportError(error);
    }
  }

  private void sitOutStall() throws InterruptedException {
    while (!stopping && System.currentTimeMillis() < stalledUntilMs) Thread.sleep(50);
  }

  /** The fields of each later command: topic, partition, key and value. An empty partition or key is none. */
  private void produce(String[] role) throws InterruptedException {
    try (var producer = producer(role, 1)) {
      for (String[] send = nextCommand(); send != null; send = nextCommand()) {
        Integer partition = send[2].isEmpty() ? null : Integer.valueOf(send[2]);
        String key = send[3].isEmpty() ? null : send[3];
        producer.send(new ProducerRecord<>(send[1], partition, key, send[4]), (written, error) -> {
          if (error == null) report("acked", "");
          else reportError(error);
        });
      }
    }
  }

  private Properties settings(String[] fields, int from) {
    Properties settings = new Properties();
    settings.put("bootstrap.servers", bootstrap);
    settings.put("auto.include.jmx.reporter", "false");
    for (int index = from; index < fields.length; index++) {
      String[] setting = fields[index].split("=", 2);
      settings.put(setting[0], setting[1]);
    }
    return settings;
  }

  private Producer<String, String> producer(String[] fields, int from) {
    return new KafkaProducer<>(settings(fields, from), new StringSerializer(), new StringSerializer());
  }

  private Consumer<String, String> consumer(String group, String[] fields, int from) {
    Properties settings = settings(fields, from);
    settings.put("group.id", group);
    return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    reportPartitions("assigned", partitions);
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    reportPartitions("revoked", partitions);
  }

  @Override
  public void onPartitionsLost(Collection<TopicPartition> partitions) {
    reportPartitions("lost", partitions);
  }

  private void reportPartitions(String change, Collection<TopicPartition> partitions) {
    report(change, String.join(" ", partitions.stream().map(TopicPartition::toString).toList()));
  }

  private void reportError(Exception error) {
    // This exception has no code in the protocol.
    report("error", error instanceof CommitFailedException ? "COMMIT_FAILED" : Errors.forException(error).name());
  }

  private void report(String kind, String detail) {
    reports.print(System.currentTimeMillis() + "\t" + kind + "\t" + detail + "\n");
  }
}
