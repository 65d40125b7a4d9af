package server

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"

	"example.org/varicat/internal/run/private"
)

var secretForm = regexp.MustCompile(`^[A-Za-z0-9_-]{20,200}$`)

// Secret returns the researcher's secret from its file, which is made if it is
// missing or empty. It is kept out of the database, which may be handed on.
func Secret(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return "", err
	}
	if err := private.Ensure(path); err != nil {
		return "", err
	}
	secret := strings.TrimSpace(string(data))
	if secret == "" {
		secret = rand.Text()
		if err := os.WriteFile(path, []byte(secret+"\n"), 0o600); err != nil {
			return "", err
		}
	}
	if !secretForm.MatchString(secret) {
		return "", fmt.Errorf("%s must hold a secret of at least 20 letters and digits; delete it to get a new one", path)
	}
	return secret, nil
}

// PreviewKey lets a colleague try the study without reaching the data. A preview
// needs a key because it shows the labels and the completion code, and is not counted.
func (s *Server) PreviewKey() string {
	mac := hmac.New(sha256.New, []byte(s.secret))
	mac.Write([]byte("preview"))
	return fmt.Sprintf("%x", mac.Sum(nil)[:16])
}

func same(given, wanted string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(wanted)) == 1
}

// guarded admits only those who have the secret. Wrong guesses never lock them out.
func (s *Server) guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case same(bearer(r), s.secret):
			next.ServeHTTP(w, r)
		case s.addresses.allow(r, s.now()):
			s.refuse(w, refusal{http.StatusUnauthorized, "That is not the secret."})
		default:
			s.refuse(w, errBusy)
		}
	})
}
