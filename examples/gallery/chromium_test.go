package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"os/exec"
	"slices"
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

func startBrowser(t *testing.T, chromium string, flags ...string) *browser {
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
	ctx, kill := context.WithTimeout(context.Background(), 9*time.Minute)
	cmd := exec.CommandContext(ctx, chromium, slices.Concat(args, flags, []string{"about:blank"})...)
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
	Result                         struct{ Value json.RawMessage }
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
	b.navigate(t, func() { b.call(t, "Page.navigate", params{"url": url}) })
}

func (b *browser) screenshot(t *testing.T) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(b.call(t, "Page.captureScreenshot", params{"optimizeForSpeed": true}).Data))
	require.NoError(t, err)
	return img
}

// evaluate returns the value of a JavaScript expression, or the zero value if it has none.
func evaluate[T any](t *testing.T, b *browser, expression string) (value T) {
	t.Helper()
	if raw := b.call(t, "Runtime.evaluate", params{"expression": expression, "returnByValue": true}).Result.Value; raw != nil {
		require.NoError(t, json.Unmarshal(raw, &value))
	}
	return value
}

// waitForText waits until the text of the page's first element that matches selector has want in it.
func (b *browser) waitForText(t *testing.T, selector, want string) {
	t.Helper()
	b.waitFor(t, fmt.Sprintf("document.querySelector(%q)?.innerText", selector), want)
}

// waitFor waits until the value of a JavaScript expression, as text, has want in it.
func (b *browser) waitFor(t *testing.T, expression, want string) {
	t.Helper()
	var text string
	for deadline := time.Now().Add(time.Minute); !strings.Contains(text, want) && time.Now().Before(deadline); {
		b.call(t, "Runtime.evaluate", params{"expression": "new Promise(requestAnimationFrame)", "awaitPromise": true})
		text = evaluate[string](t, b, "String("+expression+` ?? "")`)
	}
	require.Contains(t, text, want, "problems: %v", b.problems)
}

// navigate does something that leads to a page, and waits until that has loaded.
func (b *browser) navigate(t *testing.T, action func()) {
	t.Helper()
	b.problems, b.loaded = nil, false
	action()
	for !b.loaded {
		b.read(t)
	}
}

// middle scrolls an element into view, and returns the point in its middle.
func (b *browser) middle(t *testing.T, selector string) params {
	t.Helper()
	return evaluate[params](t, b, fmt.Sprintf(`(element => {
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		return {x: box.x + box.width/2, y: box.y + box.height/2};
	})(document.querySelector(%q))`, selector))
}

func (b *browser) click(t *testing.T, selector string) {
	t.Helper()
	at := b.middle(t, selector)
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		b.call(t, "Input.dispatchMouseEvent", params{"type": event, "x": at["x"], "y": at["y"], "button": "left", "clickCount": 1})
	}
}

// touch puts a finger on an element, and returns the function that lifts it.
func (b *browser) touch(t *testing.T, selector string) (lift func()) {
	t.Helper()
	b.call(t, "Input.dispatchTouchEvent", params{"type": "touchStart", "touchPoints": []params{b.middle(t, selector)}})
	return func() { b.call(t, "Input.dispatchTouchEvent", params{"type": "touchEnd", "touchPoints": []params{}}) }
}

// A key has what the DevTools protocol wants to know of a key stroke.
type key struct {
	code, text           string
	windowsCode, altMask int
}

var (
	tab     = key{code: "Tab", windowsCode: 9}
	enter   = key{code: "Enter", text: "\r", windowsCode: 13}
	space   = key{code: "Space", text: " ", windowsCode: 32}
	escape  = key{code: "Escape", windowsCode: 27}
	f5      = key{code: "F5", windowsCode: 116}
	left    = key{code: "ArrowLeft", windowsCode: 37}
	altLeft = key{code: "ArrowLeft", windowsCode: 37, altMask: 1}
)

func (b *browser) press(t *testing.T, k key) {
	t.Helper()
	for _, event := range []string{"keyDown", "keyUp"} {
		b.call(t, "Input.dispatchKeyEvent", params{
			"type": event, "code": k.code, "key": cmp.Or(strings.Trim(k.text, "\r"), k.code), "text": k.text,
			"windowsVirtualKeyCode": k.windowsCode, "modifiers": k.altMask,
		})
	}
}

// bePhone makes the tab a touch screen of the given size.
func (b *browser) bePhone(t *testing.T, width, height int) {
	t.Helper()
	b.call(t, "Emulation.setDeviceMetricsOverride", params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": true})
	b.call(t, "Emulation.setTouchEmulationEnabled", params{"enabled": true})
}
