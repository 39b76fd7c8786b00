package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi/features/transform"
)

func (g *game) ballX() float64 {
	return transform.WorldPosition(transform.Transform.MustFirst(g.level.world)).X
}

// unseen is the game without its picture.
type unseen struct{ *game }

func (unseen) Draw(*ebiten.Image) {}

func TestLevelsAreSmoothThroughRespawnsAndTheMenu(t *testing.T) {
	ebiten.SetTPS(stepsPerSecond)
	synctest.Test(t, func(t *testing.T) {
		g := newGame()
		wrapped := loop.Wrap(unseen{g})
		var glides int
		for frame := range 800 {
			time.Sleep(time.Second / stepsPerSecond / 4)
			g.inMenu = frame/100 == 3
			from := g.ballX()
			if frame%4 == 0 {
				require.NoError(t, wrapped.Update())
			}
			wrapped.Draw(nil)

			if move := g.ballX() - from; move < 0 {
				require.Equal(t, start.X, g.ballX(), "a respawn is no streak")
			} else if move > 0 && move < stride/2 {
				glides++
			}
		}
		assert.Equal(t, 4, g.levels)
		assert.Greater(t, glides, 650)
	})
}

func TestASceneCanBeTestedWithNothingWrapped(t *testing.T) {
	g := newGame()
	for range 30 {
		g.level.update()
	}
	assert.Equal(t, start.X+stride, g.ballX())
}

func TestItTakesSixLines(t *testing.T) {
	usesTheLibrary := regexp.MustCompile(`\bloop\b|ebitenloop|inbetween[."]`)
	var lines int
	for _, file := range []string{"main.go", "scene.go"} {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for line := range strings.Lines(string(source)) {
			if usesTheLibrary.MatchString(line) {
				lines++
				assert.Contains(t, line, "// eased")
			}
		}
	}
	assert.Equal(t, 6, lines)
}
