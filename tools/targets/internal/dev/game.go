package dev

import (
	"context"
	"io"
	"os"
	"os/exec"
	"time"
)

// patience is how long a game has to end before it is taken to hang, and killed.
const patience = 3 * time.Second

// game is one build, running.
type game struct {
	cmd   *exec.Cmd
	stdin io.Closer
	done  chan struct{}
}

// exited returns a channel that is closed when the game has ended. With no game, it never is.
func (g *game) exited() <-chan struct{} {
	if g == nil {
		return nil
	}
	return g.done
}

func (l *Loop) start() (err error) {
	if err := os.MkdirAll(l.runDir, 0o777); err != nil {
		return err
	}
	// The game is ended by stop, which gives it time to complete its files.
	cmd := l.Project.Shell.With("HOSANNA_DEV_DIR="+l.runDir).Command(context.Background(), l.job.Out, l.Args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = l.Out, l.Err, patience
	g := &game{cmd: cmd, done: make(chan struct{})}
	if g.stdin, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() {
		_ = cmd.Wait() // its ProcessState says how it ended
		close(g.done)
	}()
	l.game = g
	return nil
}

func (l *Loop) stop() {
	g := l.game
	if g == nil {
		return
	}
	l.game = nil
	_ = g.stdin.Close() // it is closed already if the game has ended
	select {
	case <-g.done:
	case <-time.After(patience):
		l.say("%s does not answer, and is killed", l.Program.Name)
		_ = g.cmd.Process.Kill()
		<-g.done
	}
}
