import java.util.HashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.core.KafkaTemplate;

@EnableAutoConfiguration
public class SpringClient {
  public static class Listener {
    @KafkaListener(topics = "${topic}")
    public void onRecord(ConsumerRecord<String, String> record) {
      Lines.print(record);
    }
  }

  @SuppressWarnings("unchecked")
  public static void main(String[] args) throws Exception {
    var settings = new HashMap<String, Object>();
    settings.put("logging.level.root", "warn");
    settings.put("spring.kafka.bootstrap-servers", args[1]);
    settings.put("topic", args[2]);
    var application = new SpringApplicationBuilder(SpringClient.class);
    if (args[0].equals("produce")) {
      settings.put("spring.kafka.producer.compression-type", args[3]);
      if (args[4].equals("all")) settings.put("spring.kafka.producer.acks", "all");
      try (var context = application.properties(settings).run()) {
        KafkaTemplate<String, String> template = context.getBean(KafkaTemplate.class);
        Lines.sendAll(args[2], template::send);
        template.flush();
      }
    } else {
      if (args[0].equals("reconcile")) settings.put("spring.kafka.consumer.properties.group.protocol", "consumer");
      settings.put("spring.kafka.consumer.group-id", args[3]);
      settings.put("spring.kafka.consumer.auto-offset-reset", "earliest");
      try (var context = application.sources(Listener.class).properties(settings).run()) {
        Lines.awaitEndOfInput();
      }
    }
  }
}
