package e2e

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"example.org/varicat/internal/lab/store"
	"example.org/varicat/internal/lab/task"
)

// participant makes the requests that the page makes, over a connection of its own.
type participant struct {
	url, token string
	client     *http.Client
	state      task.State
}

func newParticipant(l *lab) *participant {
	transport := &http.Transport{}
	l.t.Cleanup(transport.CloseIdleConnections)
	return &participant{url: l.url(), token: strings.Repeat(rand.Text(), 3)[:64], client: &http.Client{Transport: transport}}
}

func (p *participant) post(path string, body any) error {
	data, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequest(http.MethodPost, p.url+"api/"+path, bytes.NewReader(data))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+p.token)
	response, err := p.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if data, err = io.ReadAll(response.Body); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", response.Status, data)
	}
	p.state = task.State{}
	return json.Unmarshal(data, &p.state)
}

func (p *participant) join(id string) error {
	return p.post("join", map[string]any{"id": id, "wording": 1})
}

func (p *participant) send(entries ...task.Entry) error {
	return p.post("save", map[string]any{"entries": entries})
}

func answer(number, choice int, rt float64) task.Entry {
	return task.Entry{Answer: &task.Answer{Answer: store.Answer{Number: number, Key: "k", RT: &rt, Zoom: 1}, Choice: &choice}}
}

// mind chooses a label for a line, and is then told the correct one, if any.
type mind func(length float64) (choice int, learn func(label int))

// run takes the rest of a study of lines.
func (p *participant) run(m mind) error {
	for p.state.Ending == nil {
		trial := p.state.Trials[0]
		choice, learn := m(trial.Look["length"].(float64))
		if err := p.send(answer(trial.Number, choice, 700)); err != nil {
			return err
		}
		if f := p.state.Feedback; f != nil {
			learn(int(f.Label[0] - 'A'))
		}
	}
	return nil
}
