import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.apache.kafka.admin.AdminUtils;
import org.apache.kafka.admin.BrokerMetadata;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.*;
import org.apache.kafka.clients.consumer.internals.ConsumerProtocol;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.apache.kafka.common.*;
import org.apache.kafka.common.utils.Utils;

/** Answers each line of standard input with Kafka's own classes. A line is a rule's name and its words. */
public class Judge {
  public static void main(String[] args) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = input.readLine()) != null; ) {
      Iterator<String> words = Arrays.asList(line.split(" ", -1)).iterator();
      String rule = words.next();
      System.out.println(switch (rule) {
        case "coordinator" -> coordinator(words);
        case "murmur2" -> murmur2(words);
        case "placement" -> placement(words);
        case "bytes" -> memberBytes(words);
        default -> assign(assignor(rule), words);
      });
    }
  }

  static int number(Iterator<String> words) {
    return Integer.parseInt(words.next());
  }

  static byte[] bytes(Iterator<String> words) {
    return HexFormat.of().parseHex(words.next());
  }

  static List<String> list(Iterator<String> words) {
    String word = words.next();
    return word.isEmpty() ? List.of() : List.of(word.split(","));
  }

  /** Each is written as topic:number. */
  static List<TopicPartition> partitions(Iterator<String> words) {
    return list(words).stream()
        .map(item -> item.split(":"))
        .map(parts -> new TopicPartition(parts[0], Integer.parseInt(parts[1])))
        .toList();
  }

  static ConsumerPartitionAssignor assignor(String name) {
    return List.of(new RangeAssignor(), new RoundRobinAssignor(), new StickyAssignor(), new CooperativeStickyAssignor())
        .stream().filter(assignor -> assignor.name().equals(name)).findFirst().orElseThrow();
  }

  static String coordinator(Iterator<String> words) {
    String groupId = new String(bytes(words), StandardCharsets.UTF_8);
    return groupId.hashCode() + " " + Utils.abs(groupId.hashCode()) % number(words);
  }

  static String murmur2(Iterator<String> words) {
    byte[] key = bytes(words);
    return Utils.murmur2(key) + " " + BuiltInPartitioner.partitionForKey(key, number(words));
  }

  static String placement(Iterator<String> words) throws Exception {
    List<BrokerMetadata> brokers =
        list(words).stream().map(id -> new BrokerMetadata(Integer.parseInt(id), Optional.empty())).toList();
    int partitions = number(words), replicas = number(words);
    int start = number(words), shift = number(words), first = number(words);
    // A fixed start index is also the shift. Any other pair has to come from Kafka's own two draws.
    if (start != shift) seedPlacement(brokers.size(), start, shift);
    return new TreeMap<>(AdminUtils.assignReplicasToBrokers(brokers, partitions, replicas, start == shift ? start : -1, first))
        .values().stream()
        .map(ids -> ids.stream().map(String::valueOf).collect(Collectors.joining(",")))
        .collect(Collectors.joining(" "));
  }

  static void seedPlacement(int brokers, int start, int shift) throws Exception {
    Field field = AdminUtils.class.getDeclaredField("RAND");
    field.setAccessible(true);
    for (long seed = 0; ; seed++) {
      Random trial = new Random(seed);
      if (trial.nextInt(brokers) == start && trial.nextInt(brokers) == shift) {
        ((Random) field.get(null)).setSeed(seed);
        return;
      }
    }
  }

  /** Checksums of what a member sends when it rejoins with a share, and of that share as its leader wrote it. */
  static String memberBytes(Iterator<String> words) {
    ConsumerPartitionAssignor assignor = assignor(words.next());
    List<String> topics = list(words);
    Assignment share = new Assignment(partitions(words));
    int generation = number(words);
    if (generation >= 0) assignor.onAssignment(share, new ConsumerGroupMetadata("g", generation, "m", Optional.empty()));
    ByteBuffer userData = assignor.subscriptionUserData(new HashSet<>(topics));
    Subscription subscription = new Subscription(topics, userData, share.partitions(), generation, Optional.empty());
    return checksum(ConsumerProtocol.serializeSubscription(subscription)) + " "
        + checksum(ConsumerProtocol.serializeAssignment(share));
  }

  static int checksum(ByteBuffer bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return (int) crc.getValue();
  }

  /** A word per topic, and in it each partition's owner, as its index among the members in base 36, or a dash. */
  static String assign(ConsumerPartitionAssignor assignor, Iterator<String> words) {
    List<TopicPartition> counts = partitions(words);
    List<String> ids = new ArrayList<>();
    Map<String, Subscription> subscriptions = new HashMap<>();
    while (words.hasNext()) {
      String id = words.next(), instanceId = words.next();
      Subscription subscription = ConsumerProtocol.deserializeSubscription(ByteBuffer.wrap(bytes(words)));
      subscription.setGroupInstanceId(Optional.of(instanceId).filter(text -> !text.isEmpty()));
      subscriptions.put(id, subscription);
      ids.add(id);
    }
    List<PartitionInfo> infos = new ArrayList<>();
    for (TopicPartition count : counts) {
      for (int index = 0; index < count.partition(); index++) {
        infos.add(new PartitionInfo(count.topic(), index, null, new Node[0], new Node[0]));
      }
    }
    Cluster cluster = new Cluster("c", List.of(), infos, Set.of(), Set.of());
    Map<TopicPartition, String> owners = new HashMap<>();
    assignor.assign(cluster, new GroupSubscription(subscriptions)).groupAssignment().forEach((id, share) ->
        share.partitions().forEach(one -> owners.merge(one, Integer.toString(ids.indexOf(id), 36), String::concat)));
    StringJoiner answer = new StringJoiner(" ");
    for (TopicPartition count : counts) {
      StringBuilder word = new StringBuilder();
      for (int index = 0; index < count.partition(); index++) {
        word.append(owners.getOrDefault(new TopicPartition(count.topic(), index), "-"));
      }
      answer.add(word);
    }
    return answer.toString();
  }
}
