package systems

import "github.com/inbetween/inbetween/internal/motion"

// This file has the systems of FixedLast.

// backdateSpawns starts each new entity whose velocity is known one step's travel back.
func backdateSpawns(s scene) {
	if !s.List.BackdateSpawns {
		return
	}
	for table := range s.Active {
		if len(table.Velocities) == 0 {
			continue
		}
		for row := range table.Rows {
			if row.New() {
				backdate(row)
			}
		}
	}
}

// reparent lets a child whose parent has changed start from where it was in the world.
func reparent(s scene) { s.Reparent() }

// recordEnds lists a line for each number that has moved, and shapes a curve for each
// part that is predicted, bent, spread over steps or being corrected.
func recordEnds(s scene) {
	for table := range s.Active {
		for row := range table.RowsToEnd {
			if needVelocity := row.Hermite | row.Predicted; needVelocity != 0 {
				readVelocities(row, needVelocity, (*motion.Curve).SetEndVelocity)
			}
			if table.Steps.Exists() { // components.EaseOver
				row.SetSteps(row.Steps())
			}
			if jumped := row.RecordEnd(); jumped {
				row.NoteJump()
			}
		}
	}
}

// endStep closes the list. An entity whose position has jumped is drawn at once in all its tracks.
func endStep(s scene) {
	s.List.EndStep()
	s.SnapJumped()
}
