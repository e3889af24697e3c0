package main

import (
	"log"
	"os"
	"strings"
	"time"

	"github.com/IBM/sarama"
	"matrix/lines"
)

type printer struct{}

func (printer) Setup(sarama.ConsumerGroupSession) error   { return nil }
func (printer) Cleanup(sarama.ConsumerGroupSession) error { return nil }
func (printer) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for message := range claim.Messages() {
		headers := ""
		for _, header := range message.Headers {
			headers += string(header.Key) + "=" + string(header.Value)
		}
		lines.Show(message.Key, message.Value, headers)
		session.MarkMessage(message, "")
	}
	return nil
}

func encoder(data []byte) sarama.Encoder {
	if data == nil {
		return nil
	}
	return sarama.ByteEncoder(data)
}

func main() {
	brokers, topic, config := strings.Split(os.Args[2], ","), os.Args[3], sarama.NewConfig()
	if os.Args[1] == "produce" {
		if err := config.Producer.Compression.UnmarshalText([]byte(os.Args[4])); err != nil {
			log.Fatal(err)
		}
		if os.Args[5] == "all" {
			config.Producer.RequiredAcks = sarama.WaitForAll
		}
		config.Producer.Return.Successes = true
		producer := lines.Must(sarama.NewSyncProducer(brokers, config))
		defer producer.Close()
		headers := []sarama.RecordHeader{{Key: []byte("origin"), Value: []byte("matrix")}}
		lines.Each(func(line string, key, value []byte) {
			message := &sarama.ProducerMessage{Topic: topic, Key: encoder(key), Value: encoder(value), Headers: headers}
			_, _, err := producer.SendMessage(message)
			lines.Report(line, err)
		})
		return
	}

	config.Consumer.Offsets.Initial = sarama.OffsetOldest
	group := lines.Must(sarama.NewConsumerGroup(brokers, os.Args[4], config))
	defer group.Close()
	for ctx := lines.UntilEndOfInput(); ctx.Err() == nil; {
		if err := group.Consume(ctx, []string{topic}, printer{}); err != nil {
			log.Print(err)
			time.Sleep(2 * time.Second)
		}
	}
}
