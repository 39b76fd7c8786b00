package main

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A demo's buttons say what state it is in, so they show whether a key reached it.
const keys = "#keys"

func visitAtADesk(t *testing.T, b *browser, site string) {
	address := func(t *testing.T) string { return evaluate[string](t, b, "location.href") }

	t.Run("a key straight after a card is not lost", func(t *testing.T) {
		b.open(t, site)
		b.navigate(t, func() { b.click(t, `li:has([href="custom.html"]) p`) })
		b.press(t, space)
		b.waitForText(t, keys, "resume")
	})
	t.Run("a click on a button leaves Space to the demo", func(t *testing.T) {
		b.click(t, "[value=Space]")
		b.waitForText(t, keys, "pause")
		b.click(t, "[value=KeyS]")
		b.press(t, space)
		b.waitForText(t, keys, "resume")
	})
	t.Run("a reload shows the same demo", func(t *testing.T) {
		b.navigate(t, func() { b.call(t, "Page.reload", params{}) })
		b.waitForText(t, keys, "hold for slow motion")
		assert.Equal(t, site+"custom.html", address(t))
	})
	t.Run("the browser keeps its own keys", func(t *testing.T) {
		b.open(t, site+"platformer.html")
		b.waitForText(t, keys, "jump")
		evaluate[bool](t, b, `window.taken = []; addEventListener("keydown", e => taken.push(e.defaultPrevented))`)
		for _, k := range []key{left, tab, f5, altLeft} {
			b.press(t, k)
		}
		assert.Equal(t, []bool{true, false, false, false}, evaluate[[]bool](t, b, "taken"))
	})
	t.Run("the keyboard leads through a demo and back to the list", func(t *testing.T) {
		b.open(t, site+"platformer.html")
		b.press(t, escape)
		b.waitForText(t, keys, "choose")
		b.press(t, enter)
		b.waitForText(t, keys, "jump")

		var stops []string
		for range 8 {
			b.press(t, tab)
			stops = append(stops, evaluate[string](t, b, "document.activeElement.value ?? document.activeElement.innerText"))
		}
		assert.Equal(t, []string{"← All demos", "Source", "Next →", "ArrowLeft", "ArrowRight", "Space", "Escape", "KeyE"}, stops)
		b.press(t, enter)
		b.waitForText(t, keys, "turn easing on")

		evaluate[bool](t, b, `document.querySelector("nav a").focus()`)
		b.navigate(t, func() { b.press(t, enter) })
		assert.Equal(t, site, address(t))
	})
}

func visitOnAPhone(t *testing.T, b *browser, site string, examples []example) {
	b.bePhone(t, 390, 844)

	t.Run("a tap presses a key", func(t *testing.T) {
		b.open(t, site)
		b.navigate(t, b.touch(t, `[href="timestep.html"]`))
		b.waitForText(t, keys, "pause")
		b.touch(t, "[value=KeyP]")()
		b.waitForText(t, keys, "resume")
		b.touch(t, "[value=KeyP]")()
		b.waitForText(t, keys, "pause")
	})
	t.Run("a finger holds a key", func(t *testing.T) {
		b.open(t, site+"custom.html")
		b.waitForText(t, keys, "hold for slow motion")
		lift := b.touch(t, "[value=KeyS]")
		b.waitForText(t, keys, "let go for full speed")
		lift()
		b.waitForText(t, keys, "hold for slow motion")
	})
	t.Run("no button moves when a menu changes their words", func(t *testing.T) {
		const boxes = `JSON.stringify([...document.querySelectorAll("button")].map(button => button.getBoundingClientRect()))`
		b.open(t, site+"platformer.html")
		b.waitForText(t, keys, "jump")
		before := evaluate[string](t, b, boxes)
		b.touch(t, "[value=Escape]")()
		b.waitForText(t, keys, "choose")
		assert.Equal(t, before, evaluate[string](t, b, boxes))
	})
	for _, e := range examples {
		t.Run(e.Name+" fits", func(t *testing.T) {
			b.bePhone(t, 390, 844)
			b.open(t, site+e.Name+".html")
			if e.Name != "minimal" { // It has no keys.
				b.waitForText(t, keys, " ")
			}
			assertControlsFit(t, b, 390)

			b.bePhone(t, 844, 390)
			if slices.Contains(games, e.Name) {
				b.waitFor(t, "document.documentElement.scrollHeight", "390")
			}
			assertControlsFit(t, b, 844)
			assert.Empty(t, b.problems)
		})
	}
}

// games are watched with fingers on their buttons, so they must not scroll on a phone held sideways.
var games = []string{"plain", "platformer", "scenes", "pixelart", "physics", "prediction"}

func assertControlsFit(t *testing.T, b *browser, width int) {
	t.Helper()
	assert.Equal(t, width, evaluate[int](t, b, "document.documentElement.scrollWidth"))
	assert.Empty(t, evaluate[[]string](t, b, `[...document.querySelectorAll("button, nav a")].filter(element => {
		const box = element.getBoundingClientRect();
		const overflows = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
		return box.width < 44 || box.height < 44 || box.bottom > innerHeight || overflows;
	}).map(element => element.innerText)`), "too small for a finger or for its words, or out of sight")
}
