package timestep

import (
	"math"
	"time"
)

// Times in this file are float64 nanoseconds.
const (
	// maxSkip is the most refresh intervals in a frame that can be counted safely.
	maxSkip = 8
	// maxLongRun is how many dropped frames in a row mean a lower refresh rate.
	maxLongRun = 8
	// guessAge is how many frames it takes to know the noise at all.
	guessAge = 8

	// noiseMemory is about how many frames the noise estimates look back.
	noiseMemory = 32

	// timerGrain is an error that never surprises: browsers round to 1 ms.
	timerGrain = 1.1 * float64(time.Millisecond)
	// maxNoise is the largest error that is put down to noise before any is known.
	maxNoise = 2 * float64(time.Millisecond)

	// exactVar is so little noise that timestamps are taken at their word.
	exactVar = 1e3 * 1e3

	// A frame this many standard deviations off the beat is a strike against the
	// rhythm, or no part of it at all.
	strikeDeviations  = 3.5
	offBeatDeviations = 8
	// Strikes fade with every frame, so it takes three close together to be out.
	strikeFade = 0.9
	maxStrikes = 2.2

	// provenAge is how many frames a beat must last to be believed on its own evidence.
	provenAge = 48
	// maxWander is how much larger the errors against the beat may be than the
	// errors of single frames, in variance. Timestamp noise gives 0.5. The errors
	// of irregular frames add up, and soon give 10 or more.
	maxWander = 3.0
	// maxUnprovedWander is the same for a beat with enough frames to judge, but no proof.
	maxUnprovedWander = 1.4
	// roundingVar is allowed for a timer of whole milliseconds. At 144 Hz its error
	// creeps up for 18 frames at a time, which would pass for wander.
	roundingVar = timerGrain * timerGrain / 24

	// fullDoubt is how many first guesses may fail before beats are no longer believed.
	fullDoubt = 3
)

// A rhythm decides whether frames follow a display's beat, and how far off it
// each one was measured.
type rhythm struct {
	beat beat

	age       int     // frames that the beat has been fitted to, up to a limit
	longRun   int     // grows while most frames take several intervals
	strikes   float64 // recent surprises
	beatVar   float64 // mean square error of timestamps against the beat
	frameVar  float64 // mean square error of frame times against its interval
	fineTimer bool    // some frame was not a whole number of milliseconds

	// At fullDoubt, a beat is not used until it has proved itself. The first beat
	// is believed at once, and so is the one after a beat that was proved.
	doubt  int
	proved bool
}

// lateness accounts for a frame, and returns how long after its beat it was
// measured: zero if there is no beat to go by.
func (r *rhythm) lateness(frame float64) float64 {
	if r.beat.interval == 0 {
		r.beat = newBeat(frame)
		return 0
	}
	r.follow(frame)
	if r.lost() {
		*r = rhythm{beat: newBeat(frame), doubt: r.nextDoubt()}
		return 0
	}
	if r.proven() {
		r.doubt, r.proved = 0, true
	}
	if r.doubt >= fullDoubt {
		return 0
	}
	return r.beat.late
}

func (r *rhythm) follow(frame float64) {
	beats := max(math.Round((r.beat.late+frame)/r.beat.interval), 1)
	if beats > 1 {
		r.longRun++
	} else {
		r.longRun = max(r.longRun-2, 0)
	}
	r.strikes *= strikeFade
	r.fineTimer = r.fineTimer || math.Abs(math.Remainder(frame, float64(time.Millisecond))) > float64(time.Microsecond)

	frameErr := frame - beats*r.beat.interval
	next, beatErr := r.beat.after(frame, beats)
	usual := r.tolerance(strikeDeviations)
	if math.Abs(beatErr) > usual {
		r.strikes++
	}
	if beats > maxSkip || math.Abs(beatErr) > r.tolerance(offBeatDeviations) {
		r.offBeat(frameErr, beats)
		return
	}

	r.beat = next
	r.age = min(r.age+1, math.MaxInt16)
	weight := 1 / float64(min(r.age, noiseMemory))
	r.beatVar += (min(beatErr*beatErr, usual*usual) - r.beatVar) * weight
	r.frameVar += (frameErr*frameErr - r.frameVar) * weight
}

// offBeat deals with a frame that noise does not explain, and keeps it out of the fit.
func (r *rhythm) offBeat(frameErr, beats float64) {
	late := r.beat.late + frameErr
	wokeLate := r.proved && r.beatVar > exactVar && r.strikes < 1+strikeFade &&
		beats == 1 && late > 0 && late < r.reach()

	switch {
	case r.age < guessAge || r.doubt >= fullDoubt:
		r.strikes = math.Inf(1) // A mere guess gets no second chance.
	case wokeLate:
		r.beat.late = late // The display has kept its beat, unless the next frame is off too.
	default:
		r.beat.realign()
	}
}

// tolerance returns the error that lies so many standard deviations out.
func (r *rhythm) tolerance(deviations float64) float64 {
	switch {
	case r.age >= guessAge:
		return min(max(deviations*math.Sqrt(r.beatVar), timerGrain), r.reach())
	case r.doubt < fullDoubt:
		return min(maxNoise, r.reach())
	default: // A beat that is not in use can do no harm.
		return r.reach()
	}
}

// reach returns the largest error that still tells which refresh a frame belongs to.
func (r *rhythm) reach() float64 {
	return min(float64(maxLag), 0.45*r.beat.interval)
}

// wander returns the part of beatVar that the timer's rounding does not explain.
func (r *rhythm) wander() float64 {
	if r.fineTimer {
		return r.beatVar - 1 // It rounds to nanoseconds.
	}
	return r.beatVar - roundingVar
}

// lost reports whether the frames have left the beat.
func (r *rhythm) lost() bool {
	if r.strikes > maxStrikes || r.longRun >= maxLongRun {
		return true
	}
	if r.age < guessAge {
		return false
	}
	// Frames that fall anywhere between two beats are off by 0.29 intervals, RMS.
	noiseLimit, wanderLimit := 0.2*r.beat.interval, maxWander
	if !r.proved && r.doubt < fullDoubt {
		noiseLimit = min(noiseLimit, 0.6*maxNoise)
	}
	if !r.proved && r.age >= noiseMemory {
		wanderLimit = maxUnprovedWander
	}
	return math.Sqrt(r.beatVar) > noiseLimit || r.wander() > wanderLimit*r.frameVar
}

// proven reports whether irregular frames are unlikely to have kept to the beat so
// well by chance. That takes less the longer it has lasted.
func (r *rhythm) proven() bool {
	return r.age >= provenAge && r.frameVar >= r.wander()*(0.9+44/float64(r.age))
}

// nextDoubt returns how far to doubt the beat that follows a lost one.
func (r *rhythm) nextDoubt() int {
	switch {
	case r.age == 0: // It was guessed from one frame, which may have been a dropped one.
		return min(r.doubt+1, fullDoubt)
	case r.proved:
		return 0
	default:
		return fullDoubt
	}
}
