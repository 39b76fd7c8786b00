// Package level has types that the game holds from another package.
package level

import "github.com/inbetween/inbetween/examples/diagnose/testdata/shooter/units"

type Cave struct {
	Camera units.Point
	bat    units.Point
}

func (c *Cave) Flap() units.Point {
	c.bat.X += 2
	return c.bat
}
