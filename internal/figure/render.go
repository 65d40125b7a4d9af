package figure

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image/png"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

const dotsPerInch = 300

// SVG draws the figure with its text as text.
func (f *Figure) SVG() []byte {
	s := f.layOut()
	canvas := vgsvg.New(s.size.X, s.size.Y)
	s.draw(draw.New(canvas))
	var svg bytes.Buffer
	_, _ = canvas.WriteTo(&svg) // a buffer takes all
	// Few computers have the font, but all have one with the same letter widths.
	const family = `style="font-family:Liberation Sans`
	return bytes.ReplaceAll(svg.Bytes(), []byte(family), []byte(family+",Arial,Helvetica,sans-serif"))
}

// PNG draws the figure at print resolution.
func (f *Figure) PNG(w io.Writer) error {
	s := f.layOut()
	canvas := vgimg.NewWith(vgimg.UseWH(s.size.X, s.size.Y), vgimg.UseDPI(dotsPerInch))
	s.draw(draw.New(canvas))
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, canvas.Image()); err != nil {
		return err
	}
	const header = 33 // bytes of the signature and the IHDR chunk
	_, err := w.Write(slices.Insert(encoded.Bytes(), header, resolutionChunk()...))
	return err
}

// resolutionChunk is PNG's pHYs chunk, which image/png does not write. Word
// processors and journals read the size on paper from it.
func resolutionChunk() []byte {
	perMeter := uint32(math.Round(dotsPerInch / 0.0254))
	chunk := []byte("\x00\x00\x00\x09pHYs")
	chunk = binary.BigEndian.AppendUint32(chunk, perMeter)
	chunk = binary.BigEndian.AppendUint32(chunk, perMeter)
	chunk = append(chunk, 1) // the unit is the meter
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}
