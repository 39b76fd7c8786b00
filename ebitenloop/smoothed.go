package ebitenloop

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween/internal/smooth"
)

// smoothed is all that Smooth remembers: a table for each kind of value.
type smoothed struct {
	smooth.Clock
	positions, pixels       smooth.Table[smooth.Point]
	values, angles, wrapped smooth.Table[smooth.Number]
	sprites                 smooth.Table[smooth.Sprite]
}

type smoothTable interface {
	Snap(c *smooth.Clock, key any)
	EndFrame(c *smooth.Clock)
	Len() int
}

func (s *smoothed) tables() [6]smoothTable {
	return [...]smoothTable{&s.positions, &s.pixels, &s.values, &s.angles, &s.wrapped, &s.sprites}
}

// draw calls the game's Draw, in which Smooth answers for the given frame.
func (s *smoothed) draw(game ebiten.Game, screen *ebiten.Image, frame smooth.Frame) {
	s.Frame, s.Drawing = frame, true
	defer s.endDraw()
	game.Draw(screen)
}

func (s *smoothed) endDraw() {
	s.Drawing = false
	if s.Preview {
		return
	}
	for _, table := range s.tables() {
		table.EndFrame(&s.Clock)
	}
	s.Frames++
}
