package names

import (
	"slices"
	"strings"
	"unicode"
)

// This file splits an identifier into words, and lists those that are known.

type vocabulary map[string]bool

func wordsOf(list string) vocabulary {
	v := vocabulary{}
	for word := range strings.FieldsSeq(list) {
		v[word] = true
	}
	return v
}

func (v vocabulary) hasAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return v[word] })
}

var (
	cameraWords   = wordsOf("cam camera view viewport")
	positionWords = wordsOf("pos position positions location loc coord coords center centre translation xs ys")
	angleWords    = wordsOf("angle angles rot rotation heading yaw theta orientation tilt bearing")
	scaleWords    = wordsOf("scale zoom")
	scrollWords   = wordsOf("scroll parallax pan offset offsets")
	// drawnWords say that a copy of an eased number is what gets drawn.
	drawnWords = wordsOf("sprite draw drawn render screen display visual shadow label bar")
	// vectorWords begin the name of a type that says less than the field that holds it.
	vectorWords = wordsOf("point pair pos position coord coords rect rectangle")
	// fillerWords add nothing to the name that holds them.
	fillerWords = wordsOf("data vec vector pair float field component local world foo bar baz qux")
	valueWords  = wordsOf("value val current cur curr num number amount")

	velocityWords = wordsOf("vel velo velocity velocities speed speeds spd momentum")
	// hiddenWords rule out all that lies under them, however deep.
	hiddenWords = wordsOf(`vel velo velocity velocities prev previous last old history trail past saved backup
		snapshot snapshots checkpoint input inputs mouse cursor touch touches gamepad stick joystick
		hitbox hurtbox collider collision collisions contact contacts aabb bbox stats debug audio sound listener
		server authoritative packet packets message messages pending inbox outbox`)
	// notPlaces rule out a vector or a number.
	notPlaces = wordsOf(`speed speeds spd momentum angular acc accel acceleration force forces impulse thrust gravity friction drag
		knockback recoil wind push delta diff rate normal move movement motion step
		target goal dest destination desired wanted next start spawn home waypoint min max limit bounds size extent
		remainder rem frac sub subpixel error frame tile chunk src source uv tex anim animation sum total avg average`)
	// pointers rule out all but an angle.
	pointers = wordsOf("dir direction facing forward aim look")
	// wholeWords are those with which a lone integer is motion. A pos or an offset is as often an index.
	wholeWords = wordsOf("scroll parallax bg background xs ys")
	// notMotion rule out a number that is no axis.
	notMotion = wordsOf(`time timer timers clock tick ticks elapsed age life lifetime ttl duration delay remaining countdown
		cooldown cool cd count counter frames steps index idx id seed rng rand random state hash score points
		health hp mana mp stamina energy fuel ammo xp damage distance dist progress phase hue seconds secs sec ms t dt fps tps`)
)

// split returns the words of an identifier in lower case. An axis that is run
// together with a known word, as in posx or xvel, is a word of its own.
func split(name string) (words []string) {
	runes, start := []rune(name), 0
	for i := 0; i <= len(runes); i++ {
		ends := i == len(runes) || !unicode.IsLetter(runes[i])
		begins := !ends && i > start && unicode.IsUpper(runes[i]) &&
			(unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1]))
		if (ends || begins) && i > start {
			words = append(words, splitAxis(strings.ToLower(string(runes[start:i])))...)
		}
		if ends {
			start = i + 1
		} else if begins {
			start = i
		}
	}
	return words
}

// initials is what one letter before an axis stands for, as in vx.
var initials = map[string]string{"v": "vel", "d": "delta", "a": "accel", "f": "force", "t": "target", "m": "mouse", "n": "normal"}

func splitAxis(word string) []string {
	known := func(stem string) bool {
		return len(stem) > 2 && slices.ContainsFunc([]vocabulary{cameraWords, positionWords, scaleWords, scrollWords, hiddenWords, notPlaces},
			func(v vocabulary) bool { return v[stem] })
	}
	stem, last := word[:len(word)-1], word[len(word)-1:]
	switch {
	case isAxis(last) && initials[stem] != "":
		return []string{initials[stem], last}
	case isAxis(last) && (known(stem) || len(stem) == 1 && last != "z"):
		return []string{stem, last}
	case isAxis(word[:1]) && known(word[1:]):
		return []string{word[1:], word[:1]}
	}
	return []string{word}
}

func isAxis(word string) bool { return word == "x" || word == "y" || word == "z" }

// axisOf returns the axis that a field's name has, or -1, and the rest of the name.
func axisOf(name string) (axis int, stem string) {
	words := split(name)
	i := slices.IndexFunc(words, isAxis)
	if i < 0 {
		return -1, name
	}
	axis = int(words[i][0] - 'x')
	return axis, strings.Join(slices.Delete(words, i, i+1), "_")
}

// telling returns the words of a name that say something.
func telling(name string) []string {
	return slices.DeleteFunc(split(name), func(word string) bool {
		if word == "bar" && len(name) > len(word) { // as in healthBar
			return false
		}
		return fillerWords[word] || valueWords[word] || len(word) <= 2 && !notMotion[word] && !notPlaces[word] && !positionWords[word] && !wholeWords[word]
	})
}

// cryptic reports whether a name says nothing, not even that it is the value of what holds it.
func cryptic(name string) bool { return len(telling(name)) == 0 && !valueWords.hasAny(split(name)) }
