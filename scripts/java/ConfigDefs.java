import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.*;
import kafka.server.KafkaConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.server.config.ServerTopicConfigSynonyms;
import org.apache.kafka.storage.internals.log.LogConfig;

/** Prints, as JSON, what Kafka's config definitions say of each setting, without their documentation. */
public class ConfigDefs {
  static final boolean KAFKA_3 = KafkaConfig.configDef().names().contains("zookeeper.connect");

  public static void main(String[] args) throws Exception {
    Map<String, Object> scopes = new LinkedHashMap<>();
    scopes.put("broker", describe("broker", KafkaConfig.configDef().configKeys()));
    scopes.put("topic", describe("topic", LogConfig.configKeys()));
    scopes.put("consumer", describe("consumer", ConsumerConfig.configDef().configKeys()));
    scopes.put("producer", describe("producer", ProducerConfig.configDef().configKeys()));
    System.out.println(new ObjectMapper().writeValueAsString(scopes));
  }

  /** Kafka 4 moved the list, so neither place can be named in code that runs on both releases. */
  static Set<?> dynamicSettings() throws Exception {
    if (KAFKA_3) {
      Object names = Class.forName("kafka.server.DynamicBrokerConfig").getMethod("AllDynamicConfigs").invoke(null);
      return scala.jdk.javaapi.CollectionConverters.asJava((scala.collection.Set<?>) names);
    }
    return (Set<?>) Class.forName("org.apache.kafka.server.config.DynamicBrokerConfig").getField("ALL_DYNAMIC_CONFIGS").get(null);
  }

  static Map<String, Object> describe(String scope, Map<String, ConfigDef.ConfigKey> keys) throws Exception {
    Set<?> dynamic = dynamicSettings();
    Map<String, Object> settings = new TreeMap<>();
    keys.forEach((name, key) -> {
      Map<String, Object> facts = new LinkedHashMap<>();
      facts.put("type", key.type.name().toLowerCase(Locale.ROOT));
      facts.put("default", key.hasDefault() ? ConfigDef.convertToString(key.defaultValue, key.type) : null);
      facts.put("required", !key.hasDefault());
      facts.put("internal", key.internalConfig);
      if (key.validator != null) {
        facts.put("validator", key.validator.getClass().getSimpleName());
        facts.put("valid", key.validator.toString());
      }
      if (scope.equals("broker")) facts.put("dynamic", dynamic.contains(name));
      if (scope.equals("topic")) {
        List<Object> synonyms = new ArrayList<>();
        for (var synonym : ServerTopicConfigSynonyms.ALL_TOPIC_CONFIG_SYNONYMS.getOrDefault(name, List.of())) {
          // A synonym in minutes or hours converts by a factor, which is what it makes of 1.
          synonyms.add(Map.of("name", synonym.name(), "factor", Long.parseLong(synonym.converter().apply("1"))));
        }
        facts.put("synonyms", synonyms);
      }
      settings.put(name, facts);
    });
    return settings;
  }
}
