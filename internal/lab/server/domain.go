package server

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/net/idna"
	"golang.org/x/sync/errgroup"

	"example.org/varicat/internal/run/private"
)

// Domain is a name that is served over HTTPS, with a certificate that renews itself.
type Domain struct {
	Name      string
	Authority string // the host that issues the certificate

	manager *autocert.Manager
}

// NewDomain contacts nobody yet. Directory is the address of an ACME service
// (RFC 8555), and folder the one below which keys and certificates are kept.
func NewDomain(name, directory, folder string) (*Domain, error) {
	ascii, err := idna.Lookup.ToASCII(strings.TrimSuffix(name, "."))
	if _, notNumeric := netip.ParseAddr(name); err != nil || notNumeric == nil || !strings.Contains(strings.Trim(ascii, "."), ".") {
		return nil, fmt.Errorf("--domain is %q; give a name alone that points to this computer, such as lab.example.org", name)
	}
	service, err := url.Parse(directory)
	if err != nil || service.Scheme != "https" || service.Hostname() == "" {
		return nil, fmt.Errorf("--acme is %q; give the https:// address of a certificate authority's ACME directory", directory)
	}
	return &Domain{Name: ascii, Authority: service.Hostname(), manager: &autocert.Manager{
		Prompt: autocert.AcceptTOS, HostPolicy: autocert.HostWhitelist(ascii), Client: &acme.Client{DirectoryURL: directory},
		// Each authority has a folder, or a certificate from a trial run would be served for months.
		Cache: keyFolder{autocert.DirCache(filepath.Join(folder, strings.ReplaceAll(service.Hostname(), ":", "-")))},
	}}, nil
}

// keyFolder is a DirCache whose files are private on Windows too.
type keyFolder struct{ autocert.DirCache }

func (k keyFolder) Put(_ context.Context, name string, data []byte) error {
	folder := string(k.DirCache)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	file, err := private.Create(filepath.Join(folder, rand.Text()+".partial"))
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), filepath.Join(folder, filepath.Clean("/"+name))) // where Get looks
}

// ServeDomain is Serve over HTTPS. The authority checks the name by connecting to l,
// and then ready is called. Plain, unless it is nil, takes HTTP and only redirects.
func (s *Server) ServeDomain(ctx context.Context, d *Domain, l, plain net.Listener, ready func()) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return serve(ctx, l, s.handler(), d.manager.TLSConfig()) })
	if plain != nil {
		group.Go(func() error { return serve(ctx, plain, http.HandlerFunc(d.redirect), nil) })
	}
	group.Go(func() error {
		if _, err := d.certificate(ctx); err == nil {
			ready()
			s.watch(ctx, d)
		} else if !errors.Is(err, context.Canceled) {
			return fmt.Errorf("%s gave no certificate for %s: %w\nCheck that the name points to this computer, that its port 443 can be reached from the internet, and that it can reach %[1]s", d.Authority, d.Name, err)
		}
		return nil
	})
	return group.Wait()
}

func (d *Domain) redirect(w http.ResponseWriter, r *http.Request) {
	to := url.URL{Scheme: "https", Host: d.Name, Path: r.URL.Path, RawQuery: r.URL.RawQuery}
	http.Redirect(w, r, to.String(), http.StatusFound)
}

// certificate returns the one that browsers get, and obtains it if need be.
func (d *Domain) certificate(ctx context.Context) (*x509.Certificate, error) {
	var got *tls.Certificate
	done := make(chan error, 1)
	go func() { // the manager takes no context
		var err error
		got, err = d.manager.GetCertificate(&tls.ClientHelloInfo{ServerName: d.Name, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}})
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return nil, err
		}
		return got.Leaf, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// watch warns of a certificate that is running out. The manager begins to renew it
// with a third of its life left, at most 30 days, and says nothing of failures.
func (s *Server) watch(ctx context.Context, d *Domain) {
	for {
		leaf, err := d.certificate(ctx)
		wait := 24 * time.Hour
		if err == nil {
			margin := min(leaf.NotAfter.Sub(leaf.NotBefore)/6, 15*24*time.Hour)
			if wait = min(wait, margin/2); time.Until(leaf.NotAfter) < margin {
				s.health.notice(fmt.Sprintf("The certificate ends on %s, and %s has not renewed it. Check that port 443 can be reached from the internet.",
					leaf.NotAfter.UTC().Format("2 January 2006 at 15:04 UTC"), d.Authority))
			}
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}
