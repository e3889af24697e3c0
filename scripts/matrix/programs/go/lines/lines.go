// Package lines reads and writes the lines that scripts/matrix/client.ts describes.
package lines

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"
)

// Each calls send for every line of input. An empty key or value is nil.
func Each(send func(line string, key, value []byte)) {
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		key, value, _ := strings.Cut(input.Text(), ":")
		send(input.Text(), append([]byte(nil), key...), append([]byte(nil), value...))
	}
}

func Report(line string, err error) {
	if err != nil {
		log.Print(err)
	} else {
		fmt.Println("acked", line)
	}
}

func Show(key, value []byte, headers string) {
	fmt.Printf("record %s:%s:%s\n", orWord(key), orWord(value), headers)
	if ms, found := strings.CutPrefix(string(value), "sleep-"); found {
		time.Sleep(Must(time.ParseDuration(ms + "ms")))
	}
}

// UntilEndOfInput is cancelled when standard input closes.
func UntilEndOfInput() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		io.Copy(io.Discard, os.Stdin)
		cancel()
	}()
	return ctx
}

func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Must[T any](value T, err error) T {
	Check(err)
	return value
}

func orWord(data []byte) string {
	if data == nil {
		return "NULL"
	}
	return string(data)
}
