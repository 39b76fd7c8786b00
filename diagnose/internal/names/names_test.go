package names

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/diagnose/internal/memory"
)

func TestAnIdentifierIsSplitIntoWords(t *testing.T) {
	for name, want := range map[string][]string{
		"scrollY": {"scroll", "y"}, "HUDOffset": {"hud", "offset"}, "pos_x2": {"pos", "x"},
		"posx": {"pos", "x"}, "xvel": {"vel", "x"}, "vx": {"vel", "x"}, "max": {"max"}, "": nil,
	} {
		assert.Equal(t, want, split(name), name)
	}
}

// quantities returns those of a game's own struct, by the paths of their numbers.
func quantities(game any) map[string]*Quantity {
	var reading memory.Reading
	memory.NewReader(donburi.NewWorld(), game, nil).Read(&reading)
	all := map[string]*Quantity{}
	for _, q := range Quantities(reading.Values[0].Layout) {
		all[fmt.Sprint(q.Numbers)] = q
	}
	return all
}

//nolint:unused // The fields are read by reflection.
func TestNumbersAreGroupedAndGivenRoles(t *testing.T) {
	type pair struct{ A, B float64 }
	type game struct {
		x, vx, y, vy         float64
		at                   pair
		position             [3]float32
		heading, zoom, timer float64
		scroll, offset       int
		radius, k            float64
		prev                 struct{ pos pair }
	}
	roles := map[string]Role{}
	for path, q := range quantities(game{}) {
		roles[path] = q.Role
	}
	assert.Equal(t, map[string]Role{
		"[game.x game.y]": Position, "[game.vx game.vy]": RuledOut, "[game.at.A game.at.B]": Position,
		"[game.position[0] game.position[1] game.position[2]]": Position,
		"[game.heading]": Angle, "[game.zoom]": Scale, "[game.timer]": RuledOut, "[game.scroll]": Scroll, "[game.offset]": RuledOut,
		"[game.radius]": Other, "[game.k]": Unnamed, "[game.prev.pos.A game.prev.pos.B]": RuledOut,
	}, roles)
}

//nolint:unused // The fields are read by reflection.
func TestTheOwnerIsTheInnermostStructWhoseNameTells(t *testing.T) {
	type point struct{ X, Y float64 }
	type camera struct{ at point }
	type game struct {
		eye  camera
		hero point
	}
	all := quantities(game{})

	assert.Equal(t, "game.eye", all["[game.eye.at.X game.eye.at.Y]"].Owner().String())
	assert.Equal(t, "game", all["[game.hero.X game.hero.Y]"].Owner().String())
}
