package conformance_test

import (
	"flag"
	"log"
	"os"
	"testing"
)

var long = flag.Bool("long", false, "run the property tests 20,000 times each, from a random seed")

// TestMain makes the property tests repeatable and quick, unless flags ask otherwise.
func TestMain(m *testing.M) {
	flag.Parse()
	defaults := map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"}
	if *long {
		defaults = map[string]string{"rapid.checks": "20000", "rapid.nofailfile": "true"}
	}
	flag.Visit(func(given *flag.Flag) { delete(defaults, given.Name) })
	for name, value := range defaults {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	os.Exit(m.Run())
}
