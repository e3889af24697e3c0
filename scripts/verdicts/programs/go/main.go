// Says of each config on standard input whether sarama, franz-go or kafka-go accepts it.
package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"
)

var judge, bootstrap = os.Args[1], os.Args[2]

type trial struct {
	isConsumer, connects bool
	config               map[string]string
	group                string
	ctx                  context.Context
}

// Reads text as a value of that type. Durations are in milliseconds.
func typed(kind reflect.Type, text string) reflect.Value {
	number, _ := strconv.ParseInt(strings.Replace(text, "all", "-1", 1), 10, 64)
	switch {
	case kind == reflect.TypeFor[time.Duration]():
		return reflect.ValueOf(time.Duration(number) * time.Millisecond)
	case kind == reflect.TypeFor[kgo.Acks]():
		return reflect.ValueOf(map[int64]kgo.Acks{-1: kgo.AllISRAcks(), 0: kgo.NoAck(), 1: kgo.LeaderAck()}[number])
	case kind.Kind() == reflect.Slice:
		items := reflect.MakeSlice(kind, 0, 0)
		for _, name := range strings.Split(text, ",") {
			items = reflect.Append(items, reflect.ValueOf(assignors[judge][name]))
		}
		return items
	case kind.Kind() == reflect.Bool:
		return reflect.ValueOf(text == "true")
	case kind.Kind() == reflect.String:
		return reflect.ValueOf(text)
	}
	return reflect.ValueOf(number).Convert(kind)
}

var assignors = map[string]map[string]any{
	"sarama":   {"range": sarama.NewBalanceStrategyRange(), "roundrobin": sarama.NewBalanceStrategyRoundRobin(), "cooperative-sticky": sarama.NewBalanceStrategyCooperativeSticky()},
	"franz-go": {"range": kgo.RangeBalancer(), "roundrobin": kgo.RoundRobinBalancer(), "cooperative-sticky": kgo.CooperativeStickyBalancer()},
}

func setFields(target any, config map[string]string) {
	for path, text := range config {
		field := reflect.ValueOf(target).Elem()
		for _, name := range strings.Split(path, ".") {
			field = field.FieldByName(name)
		}
		field.Set(typed(field.Type(), text))
	}
}

type joined struct{ cancel context.CancelFunc }

func (j joined) Setup(sarama.ConsumerGroupSession) error                                 { j.cancel(); return nil }
func (joined) Cleanup(sarama.ConsumerGroupSession) error                                 { return nil }
func (joined) ConsumeClaim(sarama.ConsumerGroupSession, sarama.ConsumerGroupClaim) error { return nil }

func withSarama(t trial) error {
	config := sarama.NewConfig()
	setFields(config, t.config)
	if err := config.Validate(); err != nil || !t.connects {
		return err
	}
	if !t.isConsumer {
		producer, err := sarama.NewAsyncProducer([]string{bootstrap}, config)
		if err != nil {
			return err
		}
		return producer.Close()
	}
	group, err := sarama.NewConsumerGroup([]string{bootstrap}, t.group, config)
	if err != nil {
		return err
	}
	defer group.Close()
	ctx, cancel := context.WithCancel(t.ctx)
	defer cancel()
	return group.Consume(ctx, []string{"verdicts"}, joined{cancel})
}

var franzOptions = map[string]any{
	"SessionTimeout": kgo.SessionTimeout, "HeartbeatInterval": kgo.HeartbeatInterval, "RebalanceTimeout": kgo.RebalanceTimeout,
	"Balancers": kgo.Balancers, "ServerSideBalancer": kgo.ServerSideBalancer, "RequestTimeoutOverhead": kgo.RequestTimeoutOverhead,
	"FetchMaxWait": kgo.FetchMaxWait, "ConnIdleTimeout": kgo.ConnIdleTimeout, "AutoCommitInterval": kgo.AutoCommitInterval,
	"RequiredAcks": kgo.RequiredAcks, "DisableIdempotentWrite": kgo.DisableIdempotentWrite, "RecordRetries": kgo.RecordRetries,
	"MaxProduceRequestsInflightPerBroker": kgo.MaxProduceRequestsInflightPerBroker, "ProducerLinger": kgo.ProducerLinger,
	"TransactionalID": kgo.TransactionalID, "TransactionTimeout": kgo.TransactionTimeout,
	"RecordDeliveryTimeout": kgo.RecordDeliveryTimeout, "ProduceRequestTimeout": kgo.ProduceRequestTimeout,
}

func withFranz(t trial) error {
	options := []kgo.Opt{kgo.SeedBrokers(bootstrap)}
	if t.isConsumer {
		options = append(options, kgo.ConsumerGroup(t.group), kgo.ConsumeTopics("verdicts"))
	}
	for name, text := range t.config {
		option := reflect.ValueOf(franzOptions[name])
		call, args := option.Call, []reflect.Value{}
		if option.Type().NumIn() > 0 {
			args = append(args, typed(option.Type().In(0), text))
		}
		if option.Type().IsVariadic() {
			call = option.CallSlice
		}
		options = append(options, call(args)[0].Interface().(kgo.Opt))
	}
	if err := kgo.ValidateOpts(options...); err != nil || !t.connects {
		return err
	}
	client, err := kgo.NewClient(options...)
	if err != nil {
		return err
	}
	defer client.Close()
	if t.isConsumer {
		return client.PollFetches(t.ctx).Err()
	}
	_, _, err = client.ProducerID(t.ctx)
	return err
}

func withKafkaGo(t trial) error {
	if !t.isConsumer {
		writer := &kafka.Writer{Addr: kafka.TCP(bootstrap), Topic: "verdicts", BatchSize: 1}
		setFields(writer, t.config)
		defer writer.Close()
		return writer.WriteMessages(t.ctx, kafka.Message{})
	}
	reader := kafka.ReaderConfig{Brokers: []string{bootstrap}, GroupID: t.group, Topic: "verdicts"}
	setFields(&reader, t.config)
	if err := reader.Validate(); err != nil {
		return err
	}
	config := kafka.ConsumerGroupConfig{ID: t.group, Brokers: reader.Brokers, Topics: []string{"verdicts"},
		SessionTimeout: reader.SessionTimeout, HeartbeatInterval: reader.HeartbeatInterval, RebalanceTimeout: reader.RebalanceTimeout}
	if err := config.Validate(); err != nil || !t.connects {
		return err
	}
	group, _ := kafka.NewConsumerGroup(config)
	defer group.Close()
	_, err := group.Next(t.ctx)
	return err
}

func main() {
	run := map[string]func(trial) error{"sarama": withSarama, "franz-go": withFranz, "kafka-go": withKafkaGo}[judge]
	byBroker := regexp.MustCompile(`(?i)^kafka server|INVALID_\w+_TIMEOUT|^\[\d+\]`)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := strings.Fields(lines.Text())
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		t := trial{strings.HasPrefix(words[0], "consumer"), strings.HasSuffix(words[0], "+"), map[string]string{}, fmt.Sprint(time.Now().UnixNano()), ctx}
		for _, pair := range words[1:] {
			name, text, _ := strings.Cut(pair, "=")
			t.config[name] = text
		}
		switch err := run(t); {
		case err == nil:
			fmt.Println("accepted")
		case byBroker.MatchString(err.Error()):
			fmt.Println("rejected:", err)
		default:
			fmt.Println("refused:", err)
		}
		cancel()
	}
}
