package task

import (
	"bytes"
	"errors"
	"net/http"

	"example.org/varicat/study"
)

var audio = kind{
	name:       "audio",
	properties: []property{{"volume", "1", 0.001, 1}},
	audible:    true,
	files:      &format{key: "audio", example: "sounds/{item}.wav", path: func(b *study.Browser) string { return b.Audio }, check: checkAudio},
	larger:     audibleLook,
}

// checkAudio takes the formats that every browser plays.
func checkAudio(data []byte) error {
	switch {
	case http.DetectContentType(data) == "audio/wave":
		return checkRIFF(data, "data")
	case !isMP3(data):
		return errors.New("is not a WAV or MP3 file; convert it")
	}
	return nil
}

// isMP3 looks for a frame after the tags. It begins with 11 bits of ones, 2 for the version and 01 for layer III.
func isMP3(data []byte) bool {
	const header = 10 // of an ID3 tag, which ends with the tag's size in four bytes of 7 bits
	for len(data) > header && bytes.HasPrefix(data, []byte("ID3")) {
		size := int(data[6])<<21 | int(data[7])<<14 | int(data[8])<<7 | int(data[9])
		data = bytes.TrimLeft(data[min(header+size, len(data)):], "\x00")
	}
	return len(data) > 4 && data[0] == 0xff && data[1]&0xe6 == 0xe2
}
