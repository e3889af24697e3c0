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

var headers = []kgo.RecordHeader{{Key: "origin", Value: []byte("matrix")}}

func transact(seeds kgo.Opt, topic, id string) {
	ctx, client := context.Background(), lines.Must(kgo.NewClient(seeds, kgo.TransactionalID(id)))
	defer client.Close()
	lines.Check(client.BeginTransaction())
	lines.Each(func(line string, key, value []byte) {
		if strings.Contains(line, ":") {
			lines.Check(client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: key, Value: value, Headers: headers}).FirstErr())
			return
		}
		lines.Check(client.EndTransaction(ctx, kgo.TransactionEndTry(line == "commit")))
		lines.Check(client.BeginTransaction())
	})
}

func main() {
	seeds, topic := kgo.SeedBrokers(strings.Split(os.Args[2], ",")...), os.Args[3]
	if os.Args[1] == "transact" {
		transact(seeds, topic, os.Args[4])
		return
	}
	if os.Args[1] == "produce" {
		// Its default is acks=all.
		client := lines.Must(kgo.NewClient(seeds, kgo.ProducerBatchCompression(codecs[os.Args[4]])))
		defer client.Close()
		lines.Each(func(line string, key, value []byte) {
			record := &kgo.Record{Topic: topic, Key: key, Value: value, Headers: headers}
			client.Produce(context.Background(), record, func(_ *kgo.Record, err error) { lines.Report(line, err) })
		})
		client.Flush(context.Background())
		return
	}

	options := []kgo.Opt{seeds, kgo.ConsumerGroup(os.Args[4]), kgo.ConsumeTopics(topic)}
	if os.Args[1] == "reconcile" {
		options = append(options, kgo.ServerSideBalancer())
	}
	if os.Args[5] == "committed" {
		options = append(options, kgo.FetchIsolationLevel(kgo.ReadCommitted()))
	}
	client := lines.Must(kgo.NewClient(options...))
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
