package parquet

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/reckon/reckon/internal/fault"
)

// This file looks at the pages of a column chunk before parquet-go reads them, for two reasons.
//
// parquet-go allocates whatever size a page's header asks for. A program cannot recover from running out of memory,
// so the sizes in a damaged header must be caught first.
//
// It also misreads two kinds of sound page, which are rewritten for it in the plain encoding. It refuses a compressed
// page that has only nulls, and so no bytes to unpack. And it silently gives wrong values for 32-bit integers that are
// stored as differences of 33 bits, as DuckDB stores them.

// usualPage is a page size that is always allowed, because some writers understate the size of a chunk.
const usualPage = 16 << 20

// A page is a header and the bytes after it.
type page struct {
	format.PageHeader
	body *io.SectionReader
}

var errBadPage = errors.New("a page does not match its description")

// vetChunk returns a chunk that parquet-go can safely read in place of the given one.
func vetChunk(file *parquet.File, leaf *parquet.Column, chunk parquet.ColumnChunk, about *format.ColumnMetaData) (parquet.ColumnChunk, error) {
	if about.Codec == format.LZO || about.Codec == format.Lz4 {
		return nil, fault.Hint(fault.Malformed("", "this Parquet file is compressed with %v, which cannot be read", about.Codec),
			"write it with Snappy, Zstandard, gzip, Brotli or LZ4_RAW")
	}
	if about.Codec != leaf.Compression().CompressionCodec() { // parquet-go uses the first chunk's codec for all
		return nil, fault.Malformed("", "this Parquet file compresses the column %s in two ways, which cannot be read", fault.Quote(leaf.Name()))
	}
	pages, err := pagesOf(file, about)
	if err != nil {
		return nil, damaged(err.Error())
	}
	if !slices.ContainsFunc(pages, func(p *page) bool { return p.isEmpty() || p.hasDeltas32(leaf) }) {
		return chunk, nil
	}
	var rewritten []byte
	for _, p := range pages {
		if rewritten, err = p.appendRewritten(rewritten, leaf); err != nil {
			return nil, damaged(err.Error())
		}
	}
	about.DictionaryPageOffset, about.DataPageOffset, about.TotalCompressedSize = 0, 0, int64(len(rewritten))
	return chunkInMemory{chunk.(*parquet.FileColumnChunk), rewritten}, nil
}

type chunkInMemory struct {
	*parquet.FileColumnChunk
	pages []byte
}

func (c chunkInMemory) Pages() parquet.Pages { return c.PagesFrom(bytes.NewReader(c.pages)) }

// pagesOf reads the headers of a chunk's pages, and checks their sizes against those of the chunk.
func pagesOf(file *parquet.File, chunk *format.ColumnMetaData) (pages []*page, _ error) {
	at := cmp.Or(chunk.DictionaryPageOffset, chunk.DataPageOffset)
	if at < 0 || at > file.Size() {
		return nil, errBadPage
	}
	buffer, end := bufio.NewReaderSize(nil, 1<<10), at+min(chunk.TotalCompressedSize, file.Size()-at)
	for values := int64(0); at < end && values < chunk.NumValues; {
		rest, p := io.NewSectionReader(file, at, end-at), new(page)
		buffer.Reset(rest)
		if thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(buffer)).Decode(&p.PageHeader) != nil {
			return nil, errBadPage
		}
		read, _ := rest.Seek(0, io.SeekCurrent)
		stored, unpacked := int64(p.CompressedPageSize), int64(p.UncompressedPageSize)
		at += read - int64(buffer.Buffered()) + stored
		p.body = io.NewSectionReader(file, at-stored, stored)
		values += p.values()
		switch {
		case min(stored, unpacked, p.levelBytes()) < 0, p.levelBytes() > stored, at > end, values > chunk.NumValues,
			unpacked > max(chunk.TotalUncompressedSize, usualPage),
			int64(p.DictionaryPageHeader.V.NumValues) > 8*unpacked:
			return nil, errBadPage
		}
		pages = append(pages, p)
	}
	return pages, nil
}

func (p *page) values() int64 {
	return int64(p.DataPageHeader.V.NumValues) + int64(p.DataPageHeaderV2.V.NumValues)
}

// levelBytes is the size of the levels that begin a page of version 2, and are never compressed.
func (p *page) levelBytes() int64 {
	return int64(p.DataPageHeaderV2.V.RepetitionLevelsByteLength) + int64(p.DataPageHeaderV2.V.DefinitionLevelsByteLength)
}

func (p *page) isEmpty() bool { return p.Type == format.DataPageV2 && p.levelBytes() == p.body.Size() }

func (p *page) encoding() *format.Encoding {
	if p.Type == format.DataPageV2 {
		return &p.DataPageHeaderV2.V.Encoding
	}
	return &p.DataPageHeader.V.Encoding
}

func (p *page) hasDeltas32(leaf *parquet.Column) bool {
	return leaf.Type().Kind() == parquet.Int32 && *p.encoding() == format.DeltaBinaryPacked
}

func (p *page) appendRewritten(to []byte, leaf *parquet.Column) ([]byte, error) {
	body, err := io.ReadAll(p.body)
	switch {
	case err != nil:
		return nil, err
	case p.CRC != 0 && uint32(p.CRC) != crc32.ChecksumIEEE(body):
		return nil, errBadPage
	case p.isEmpty():
		p.DataPageHeaderV2.V.IsCompressed.Set(false)
		*p.encoding() = format.Plain
	case p.hasDeltas32(leaf):
		if body, err = p.withoutDeltas(body, leaf); err != nil {
			return nil, err
		}
	}
	p.CRC, p.CompressedPageSize = 0, int32(len(body))
	header, err := thrift.Marshal(new(thrift.CompactProtocol), &p.PageHeader)
	return append(append(to, header...), body...), err
}

// withoutDeltas returns the body of a page in the plain encoding. It adds the differences up as 64-bit integers,
// whose low 32 bits are the values.
func (p *page) withoutDeltas(body []byte, leaf *parquet.Column) ([]byte, error) {
	codec := leaf.Compression()
	if compressed := p.DataPageHeaderV2.V.IsCompressed; compressed.Valid && !compressed.V {
		codec = &parquet.Uncompressed
	}
	levels := body[:p.levelBytes():p.levelBytes()]
	deltas, err := codec.Decode(make([]byte, p.UncompressedPageSize), body[len(levels):])
	if err != nil {
		return nil, err
	}
	var plain []byte
	for _, deepest := range []int{leaf.MaxRepetitionLevel(), leaf.MaxDefinitionLevel()} {
		if p.Type == format.DataPage && deepest > 0 { // version 1 compresses its levels too, each after its length
			n := 4 + int(binary.LittleEndian.Uint32(deltas))
			plain, deltas = append(plain, deltas[:n]...), deltas[n:]
		}
	}
	var count uint64
	for r, i := bytes.NewReader(deltas), 0; i < 3; i++ { // the count of values is the third number
		count, _ = binary.ReadUvarint(r)
	}
	if count > uint64(p.values()) {
		return nil, errBadPage
	}
	numbers, err := parquet.DeltaBinaryPacked.DecodeInt64(nil, deltas)
	if err != nil {
		return nil, err
	}
	for _, n := range numbers {
		plain = binary.LittleEndian.AppendUint32(plain, uint32(n))
	}
	*p.encoding(), p.UncompressedPageSize = format.Plain, int32(len(levels)+len(plain))
	packed, err := codec.Encode(nil, plain)
	return append(levels, packed...), err
}
