package private

import (
	"errors"
	"io/fs"
	"os"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// ownerOnly allows (A) all access (FA) to the user who runs this process. The
// list is protected (P), or Windows would add the folder's entries to it.
var ownerOnly = sync.OnceValues(func() (*windows.SECURITY_DESCRIPTOR, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	return windows.SecurityDescriptorFromString("D:P(A;;FA;;;" + user.User.Sid.String() + ")")
})

func create(path string) (*os.File, error) {
	handle, err := createHandle(path)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// createHandle makes the call that os.OpenFile would, with an access list.
func createHandle(path string) (windows.Handle, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return windows.InvalidHandle, err
	}
	var security windows.SecurityAttributes
	security.Length = uint32(unsafe.Sizeof(security))
	if security.SecurityDescriptor, err = ownerOnly(); err != nil {
		return windows.InvalidHandle, err
	}
	return windows.CreateFile(name, windows.GENERIC_WRITE, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE,
		&security, windows.CREATE_NEW, windows.FILE_ATTRIBUTE_NORMAL|windows.FILE_FLAG_OPEN_REPARSE_POINT, 0)
}

// setFileSecurity sets a list just as it is given. SetNamedSecurityInfo works out
// what is inherited, and under Wine adds the folder's entries even to a protected list.
var setFileSecurity = windows.NewLazySystemDLL("advapi32.dll").NewProc("SetFileSecurityW")

func restrict(path string) error {
	descriptor, err := ownerOnly()
	if err != nil {
		return err
	}
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return err
	}
	ok, _, err := setFileSecurity.Call(uintptr(unsafe.Pointer(name)), windows.DACL_SECURITY_INFORMATION, uintptr(unsafe.Pointer(descriptor)))
	// A disk without access lists, such as one with FAT, takes a new file as it is, and so an old one too.
	if uint32(ok) != 0 || errors.Is(err, errors.ErrUnsupported) || errors.Is(err, windows.ERROR_INVALID_FUNCTION) {
		return nil
	}
	return &fs.PathError{Op: "make private", Path: path, Err: err}
}
