package systems

import (
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// backdateSpawns starts each new entity whose velocity is known one step's travel back.
func backdateSpawns(set *tracks.Set) {
	if !set.List.BackdateSpawns {
		return
	}
	for _, track := range set.Tracks {
		for _, table := range track.Active {
			if len(table.Velocities) == 0 {
				continue
			}
			for body := range table.Bodies {
				if !body.New() {
					continue
				}
				for i := range table.Velocities {
					source := &table.Velocities[i]
					if move, known := body.Velocity(source); known {
						body.Backdate(source.Part, move)
					}
				}
			}
		}
	}
}

// recordEnds lists a line for each number that has moved, and a curve for each
// part that is predicted, bent, spread over steps or being corrected.
func recordEnds(set *tracks.Set) {
	for _, track := range set.Tracks {
		for _, table := range track.Active {
			needVelocity := table.Style.Hermite | table.Style.Predicted
			for body := range table.Bodies {
				if needVelocity != 0 {
					readVelocities(body, needVelocity, (*motion.Curve).SetEndVelocity)
				}
				if table.Steps.Exists() {
					body.SetSteps(*storage.As[int](body.In(&table.Steps)))
				}
				if jumped := body.RecordEnd(); jumped && table.First.Has(0) {
					set.Jumped = append(set.Jumped, body.Entity)
				}
				if body.Listed {
					body.AddMover()
				}
			}
		}
	}
	for _, group := range set.Groups {
		group.Refresh()
		for _, body := range group.Bodies {
			body.Renew(set.List)
			body.Read()
			body.RecordEnd()
		}
	}
}

// readVelocities hands the curves of some parts the velocities that their sources report.
func readVelocities(body *tracks.Body, parts motion.Mask, set func(*motion.Curve, curves.Vec)) {
	for i := range body.Table.Velocities {
		if source := &body.Table.Velocities[i]; source.Numbers&parts != 0 {
			if move, known := body.Velocity(source); known {
				set(body.Curve(source.Part), move)
			}
		}
	}
}

// shapeCurves predicts, bends and spreads the lines that have just been listed.
func shapeCurves(list *motion.List) {
	for _, curve := range list.Curves {
		curve.Follow(list)
	}
}

// endStep closes the list. An entity whose position has jumped is drawn at once in all its tracks.
func endStep(set *tracks.Set) {
	set.List.EndStep()
	set.SnapJumped()
}
