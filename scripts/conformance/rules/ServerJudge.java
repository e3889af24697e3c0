import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.*;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.coordinator.group.api.assignor.*;
import org.apache.kafka.coordinator.group.assignor.RangeAssignor;
import org.apache.kafka.coordinator.group.assignor.UniformAssignor;
import org.apache.kafka.coordinator.group.modern.*;

/**
 * Answers each line of standard input with an assignor of Kafka 4's coordinator. A line is the rule's name, whether the
 * subscriptions are equal, the topics' sizes, and for each member its id, instance id, topics and last target.
 * Topics go by their place in the list, and every collection keeps the order given, by which ties are broken.
 */
public class ServerJudge {
  public static void main(String[] args) throws Exception {
    new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
        .lines().forEach(line -> System.out.println(assign(Arrays.asList(line.split(" ", -1)).iterator())));
  }

  static List<String> list(String word) {
    return word.isEmpty() ? List.of() : List.of(word.split(","));
  }

  static Uuid topicId(int index) {
    return new Uuid(0, index + 1);
  }

  /** A word per topic, and in it each partition's owner, as its index among the members in base 36, or a dash. */
  static String assign(Iterator<String> words) {
    PartitionAssignor assignor = words.next().equals("server-range") ? new RangeAssignor() : new UniformAssignor();
    SubscriptionType type = SubscriptionType.valueOf(words.next());
    List<Integer> sizes = list(words.next()).stream().map(Integer::valueOf).toList();
    Map<String, MemberSubscriptionAndAssignmentImpl> members = new LinkedHashMap<>();
    Map<Uuid, Map<Integer, String>> lastOwners = new HashMap<>();
    while (words.hasNext()) {
      String id = words.next();
      Optional<String> instanceId = Optional.of(words.next()).filter(text -> !text.isEmpty());
      Set<Uuid> topics = new LinkedHashSet<>();
      for (String index : list(words.next())) topics.add(topicId(Integer.parseInt(index)));
      Map<Uuid, Set<Integer>> target = new LinkedHashMap<>();
      for (String item : list(words.next())) {
        Uuid topic = topicId(Integer.parseInt(item.split(":")[0]));
        int partition = Integer.parseInt(item.split(":")[1]);
        target.computeIfAbsent(topic, any -> new TreeSet<>()).add(partition);
        lastOwners.computeIfAbsent(topic, any -> new HashMap<>()).put(partition, id);
      }
      members.put(id, new MemberSubscriptionAndAssignmentImpl(Optional.empty(), instanceId, topics, new Assignment(target)));
    }
    var shares = assignor.assign(new GroupSpecImpl(members, type, lastOwners), describer(sizes)).members();

    List<String> ids = new ArrayList<>(members.keySet());
    StringJoiner answer = new StringJoiner(" ");
    for (int topic = 0; topic < sizes.size(); topic++) {
      StringBuilder word = new StringBuilder();
      for (int partition = 0; partition < sizes.get(topic); partition++) {
        int length = word.length();
        for (String id : ids) {
          boolean owns = shares.containsKey(id) && shares.get(id).partitions().getOrDefault(topicId(topic), Set.of()).contains(partition);
          if (owns) word.append(Integer.toString(ids.indexOf(id), 36));
        }
        if (word.length() == length) word.append('-');
      }
      answer.add(word);
    }
    return answer.toString();
  }

  static SubscribedTopicDescriber describer(List<Integer> sizes) {
    return new SubscribedTopicDescriber() {
      @Override
      public int numPartitions(Uuid topic) {
        return sizes.get((int) topic.getLeastSignificantBits() - 1);
      }

      @Override
      public Set<String> racksForPartition(Uuid topic, int partition) {
        return Set.of();
      }
    };
  }
}
