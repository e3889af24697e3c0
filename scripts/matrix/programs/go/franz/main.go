package main

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"
	"matrix/lines"
)

var codecs = map[string]kgo.CompressionCodec{
	"none":   kgo.NoCompression(),
	"gzip":   kgo.GzipCompression(),
	"snappy": kgo.SnappyCompression(),
	"lz4":    kgo.Lz4Compression(),
	"zstd":   kgo.ZstdCompression(),
}

func main() {
	seeds, topic := kgo.SeedBrokers(strings.Split(os.Args[2], ",")...), os.Args[3]
	if os.Args[1] == "produce" {
		// Its default is acks=all.
		client := lines.Must(kgo.NewClient(seeds, kgo.ProducerBatchCompression(codecs[os.Args[4]])))
		defer client.Close()
		headers := []kgo.RecordHeader{{Key: "origin", Value: []byte("matrix")}}
		lines.Each(func(line string, key, value []byte) {
			record := &kgo.Record{Topic: topic, Key: key, Value: value, Headers: headers}
			client.Produce(context.Background(), record, func(_ *kgo.Record, err error) { lines.Report(line, err) })
		})
		client.Flush(context.Background())
		return
	}

	client := lines.Must(kgo.NewClient(seeds, kgo.ConsumerGroup(os.Args[4]), kgo.ConsumeTopics(topic)))
	defer client.Close()
	for ctx := lines.UntilEndOfInput(); ctx.Err() == nil; {
		fetches := client.PollFetches(ctx)
		fetches.EachError(func(_ string, _ int32, err error) { log.Print(err) })
		fetches.EachRecord(func(record *kgo.Record) {
			headers := ""
			for _, header := range record.Headers {
				headers += header.Key + "=" + string(header.Value)
			}
			lines.Show(record.Key, record.Value, headers)
		})
	}
}
