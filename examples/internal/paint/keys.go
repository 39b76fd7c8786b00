package paint

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/inbetween/inbetween"
)

// A Key is one of a demo's controls.
type Key struct {
	Key ebiten.Key
	// Does says what pressing it would do now.
	Does string
	// Do is called by [Press]. It is nil for a key that the game reads itself.
	Do func() error
	// State is shown beside the page's title, as in "paused".
	State string
}

// Press does what the keys that were just pressed do. Call it in Update.
func Press(keys []Key) error {
	for _, k := range keys {
		if k.Do != nil && inpututil.IsKeyJustPressed(k.Key) {
			if err := k.Do(); err != nil {
				return err
			}
		}
	}
	return nil
}

// SwitchKey returns a key that turns a named setting on and off.
func SwitchKey(key ebiten.Key, name string, on *bool) Key {
	k := Key{Key: key, Does: "turn " + name + " on", Do: func() error { *on = !*on; return nil }}
	if *on {
		k.Does = "turn " + name + " off"
	}
	return k
}

// PauseKey returns a key that pauses and resumes a plugin that keeps time.
func PauseKey(key ebiten.Key, p *inbetween.Plugin) Key {
	if p.Paused() {
		return Key{Key: key, Does: "resume", State: "paused", Do: func() error { p.Resume(); return nil }}
	}
	return Key{Key: key, Does: "pause", Do: func() error { p.Pause(); return nil }}
}

// SlowKey returns a key that switches a plugin that keeps time between a low speed and 1.
func SlowKey(key ebiten.Key, p *inbetween.Plugin, speed float64) Key {
	if p.Speed() != 1 {
		return Key{Key: key, Does: "full speed", State: "slow motion", Do: func() error { return p.SetSpeed(1) }}
	}
	return Key{Key: key, Does: "slow motion", Do: func() error { return p.SetSpeed(speed) }}
}

var shortNames = strings.NewReplacer("Digit", "", "Arrow", "", "Escape", "Esc")

func (k Key) name() string { return shortNames.Replace(k.Key.String()) }

// legend lists keys in lines of at most width pixels, each name in bold.
func legend(width int, keys []Key) paragraph {
	var labels []Label
	for _, k := range keys {
		labels = append(labels, Label{Text: "[" + k.name() + "] " + k.Does})
	}
	words := wrap(width, labels...)
	for i, w := range words {
		if strings.HasPrefix(w.Text, "[") {
			words[i].Ink, words[i].bold = Bright, true
		}
	}
	return words
}
