// Shooter prints each scene's findings and the hash of its states, one scene on a line.
package main

import (
	"fmt"

	"github.com/inbetween/inbetween/examples/diagnose/testdata/shooter/game"
	"github.com/inbetween/inbetween/examples/diagnose/testdata/shooter/play"
)

func main() {
	for name, start := range game.Scenes() {
		findings, states := play.Run(start, true)
		fmt.Println(name, findings, states)
	}
}
