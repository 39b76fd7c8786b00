package main

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
)

const explanation = `Each pair is RMS / worst. Unevenness is how far a frame's movement is from
the true movement: 0 is perfectly smooth. Error is the distance from the true
position, lag aside.`

// The room that the picture has for its heading, and for each lane with its words.
const lanesTop, laneHeight = 48, cellHeight + 50

// report prints each lane's scores and writes a picture of the motion, to a new
// temporary file if picturePath is empty.
func report(out io.Writer, set settings, picturePath string) error {
	measured, err := measure(set)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(out, "%d steps and %d frames a second, for %d s:\n\n%s\n%s\n\n",
		set.rate, set.fps, measureSeconds, measured.table(), explanation); err != nil {
		return err
	}

	s, err := newScene(set)
	if err != nil {
		return err
	}
	s.play(3.78, set.fps) // just after a bounce
	img := image.NewRGBA(image.Rect(0, 0, screenWidth, lanesTop+len(lanes)*(laneHeight+gap)+margin-gap))
	lanesPage(s, set, &measured).Draw(img)

	file, err := create(picturePath)
	if err != nil {
		return fmt.Errorf("writing the picture (-png says where): %w", err)
	}
	if err := errors.Join(png.Encode(file, img), file.Close()); err != nil {
		return err
	}
	_, err = fmt.Fprintln(out, "A picture of the motion is in", file.Name())
	return err
}

func create(path string) (*os.File, error) {
	if path == "" {
		return os.CreateTemp("", "inbetween-compare-*.png")
	}
	return os.Create(path)
}
