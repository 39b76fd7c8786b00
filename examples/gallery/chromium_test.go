package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/require"
)

func findChromium() (path string, found bool) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, true
		}
	}
	return "", false
}

// A browser is one tab of a headless Chromium, driven by the DevTools protocol.
type browser struct {
	conn    *websocket.Conn
	session string
	lastID  int
	loaded  bool

	// problems holds the page's console errors, exceptions and failed requests.
	problems []string
}

type params map[string]any

func startBrowser(t *testing.T, chromium string) *browser {
	t.Helper()
	args := []string{
		"--headless", "--disable-gpu", "--enable-unsafe-swiftshader", "--window-size=1100,750",
		"--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--remote-debugging-port=0", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root with one.
	}
	ctx, kill := context.WithTimeout(context.Background(), 8*time.Minute)
	cmd := exec.CommandContext(ctx, chromium, append(args, "about:blank")...)
	stderr, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { kill(); _ = cmd.Wait() })

	var address, said string
	for lines := bufio.NewScanner(stderr); address == "" && lines.Scan(); said += lines.Text() + "\n" {
		_, address, _ = strings.Cut(lines.Text(), "DevTools listening on ")
	}
	require.NotEmpty(t, address, "Chromium did not start:\n%s", said)
	exited := make(chan struct{})
	go func() { _, _ = io.Copy(io.Discard, stderr); close(exited) }()

	conn, _, err := websocket.Dial(ctx, address, nil) //nolint:bodyclose // The connection owns the body.
	require.NoError(t, err)
	conn.SetReadLimit(32 << 20)
	t.Cleanup(func() {
		// An orderly exit, so that nothing writes to the profile while it is removed.
		_ = wsjson.Write(ctx, conn, params{"id": 0, "method": "Browser.close"})
		select {
		case <-exited:
		case <-time.After(20 * time.Second):
		}
		_ = conn.CloseNow()
	})

	b := &browser{conn: conn}
	tab := b.call(t, "Target.createTarget", params{"url": "about:blank"}).TargetID
	b.session = b.call(t, "Target.attachToTarget", params{"targetId": tab, "flatten": true}).SessionID
	for _, domain := range []string{"Page", "Runtime", "Log"} {
		b.call(t, domain+".enable", params{})
	}
	return b
}

// A result has the fields of the few answers that are read.
type result struct {
	TargetID, SessionID, ErrorText string
	Data                           []byte
}

// A message is an answer, which has an ID, or an event, which has a Method.
type message struct {
	ID            int
	Method        string
	Params, Error json.RawMessage
	Result        result
}

// call sends a command and waits for its answer.
func (b *browser) call(t *testing.T, method string, with params) result {
	t.Helper()
	b.lastID++
	command := params{"id": b.lastID, "method": method, "params": with}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	require.NoError(t, wsjson.Write(t.Context(), b.conn, command))
	for {
		if m := b.read(t); m.ID == b.lastID {
			require.Empty(t, string(m.Error)+m.Result.ErrorText, method)
			return m.Result
		}
	}
}

func (b *browser) read(t *testing.T) (m message) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	require.NoError(t, wsjson.Read(ctx, b.conn, &m))
	if isProblem(m.Method, m.Params) {
		b.problems = append(b.problems, string(m.Params))
	}
	b.loaded = b.loaded || m.Method == "Page.loadEventFired"
	return m
}

func isProblem(event string, details json.RawMessage) bool {
	switch event {
	case "Runtime.exceptionThrown":
		return true
	case "Runtime.consoleAPICalled": // At any level: Go prints its panics with console.log.
		return true
	case "Log.entryAdded":
		var added struct{ Entry struct{ Level string } }
		return json.Unmarshal(details, &added) != nil || added.Entry.Level == "error"
	}
	return false
}

func (b *browser) open(t *testing.T, url string) {
	t.Helper()
	b.problems, b.loaded = nil, false
	b.call(t, "Page.navigate", params{"url": url})
	for !b.loaded {
		b.read(t)
	}
}

func (b *browser) screenshot(t *testing.T) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(b.call(t, "Page.captureScreenshot", params{"optimizeForSpeed": true}).Data))
	require.NoError(t, err)
	return img
}
