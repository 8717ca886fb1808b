package parquet

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/reckon/reckon/internal/table/jsonl"
)

// Arrow stores its schema as a FlatBuffers message, which Message.fbs and Schema.fbs in Arrow's source define. Arrow's
// own Go library could edit the message, but it would add 6 MB to the command and slow every start.

// The slots of the tables Message, Schema, Field and KeyValue.
const (
	messageVersion, messageHeaderType, messageHeader = 0, 1, 2
	schemaFields, schemaMetadata                     = 1, 2
	fieldName, fieldNullable, fieldKind, fieldType   = 0, 1, 2, 3
	fieldDictionary, fieldChildren, fieldMetadata    = 4, 5, 6
	entryKey, entryValue                             = 0, 1
)

// The members of the union Type that an added column may have.
const arrowInt, arrowFloat, arrowText, arrowBool, arrowList, arrowStruct = 2, 3, 5, 6, 12, 13

// A message is stored after this marker and four bytes of length.
const arrowMarker = "\xff\xff\xff\xff"

type offset = flatbuffers.UOffsetT

// An arrowTable is a table of a message that was read. Its methods panic if the message is damaged.
type arrowTable struct{ flatbuffers.Table }

// slot returns the position of a slot in the message, or 0 if the table leaves it out.
func (t arrowTable) slot(n int) offset {
	if distance := t.Offset(flatbuffers.VOffsetT(4 + 2*n)); distance != 0 {
		return t.Pos + offset(distance)
	}
	return 0
}

// follow returns the table that the offset at a position leads to.
func (t arrowTable) follow(position offset) arrowTable {
	return arrowTable{flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(position)}}
}

// list returns the tables in a slot that holds a vector of them.
func (t arrowTable) list(n int) (tables []arrowTable) {
	if slot := t.slot(n); slot != 0 {
		for i := range offset(t.VectorLen(slot - t.Pos)) {
			tables = append(tables, t.follow(t.Vector(slot-t.Pos)+i*flatbuffers.SizeUOffsetT))
		}
	}
	return tables
}

// An arrowBuilder builds a message that has an old message inside it. Its fields can then point at their old types,
// so this file need not know Arrow's many types.
type arrowBuilder struct {
	*flatbuffers.Builder
	old offset // where the old message begins, counted back from the end as a Builder counts
}

// extendArrowSchema returns the schema with new names for its fields, and the fields of added after them. It reports
// false for a schema that Arrow would not apply to the file either.
func extendArrowSchema(encoded string, names []string, renamed map[string]string, added *jsonl.Shape) (string, bool) {
	stored, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return "", false
	}
	old := bytes.TrimPrefix(stored, []byte(arrowMarker))[4:] // Arrow before 0.15 wrote no marker
	message := arrowTable{flatbuffers.Table{Bytes: old}}.follow(0)
	schema := message.follow(message.slot(messageHeader))
	oldFields := schema.list(schemaFields)
	if len(oldFields) != len(names) {
		return "", false
	}

	b := arrowBuilder{Builder: flatbuffers.NewBuilder(0)}
	b.Prep(8, len(old)) // the old message must stay aligned
	b.old = b.CreateByteVector(old) - flatbuffers.SizeUOffsetT
	var fields, entries []offset
	for i, field := range oldFields {
		fields = append(fields, b.renamedField(field, names[i]))
	}
	fields = append(fields, b.newFields(added)...)
	for _, entry := range schema.list(schemaMetadata) {
		entries = append(entries, b.entry(entry, renamed))
	}
	fieldList, entryList := b.CreateVectorOfTables(fields), b.CreateVectorOfTables(entries)
	b.StartObject(schemaMetadata + 1)
	b.PrependUOffsetTSlot(schemaFields, fieldList, 0)
	b.PrependUOffsetTSlot(schemaMetadata, entryList, 0)
	header := b.EndObject()

	b.StartObject(messageHeader + 1)
	b.PrependInt16Slot(messageVersion, message.GetInt16(message.slot(messageVersion)), 0)
	b.keepBytes(message, messageHeaderType)
	b.PrependUOffsetTSlot(messageHeader, header, 0)
	b.Finish(b.EndObject())
	stored = binary.LittleEndian.AppendUint32([]byte(arrowMarker), uint32(len(b.FinishedBytes())))
	return base64.StdEncoding.EncodeToString(append(stored, b.FinishedBytes()...)), true
}

// keepBytes gives the open table the values that an old table has in these slots of one byte.
func (b arrowBuilder) keepBytes(from arrowTable, slots ...int) {
	for _, n := range slots {
		if slot := from.slot(n); slot != 0 {
			b.PrependByteSlot(n, from.GetByte(slot), 0)
		}
	}
}

// keepOffsets points these slots of the open table at whatever they lead to in an old table.
func (b arrowBuilder) keepOffsets(from arrowTable, slots ...int) {
	for _, n := range slots {
		if slot := from.slot(n); slot != 0 {
			b.PrependUOffsetTSlot(n, b.old-from.Indirect(slot), 0)
		}
	}
}

func (b arrowBuilder) renamedField(old arrowTable, name string) offset {
	text := b.CreateString(name)
	b.StartObject(fieldMetadata + 1)
	b.PrependUOffsetTSlot(fieldName, text, 0)
	b.keepBytes(old, fieldNullable, fieldKind)
	b.keepOffsets(old, fieldType, fieldDictionary, fieldChildren, fieldMetadata)
	return b.EndObject()
}

// entry keeps an entry of the schema's metadata. Arrow hands pandas the description that it finds here, and not the
// file's own, so the columns are renamed in this one too.
func (b arrowBuilder) entry(old arrowTable, renamed map[string]string) offset {
	if old.String(old.slot(entryKey)) != pandasKey {
		return b.old - old.Pos
	}
	description := b.CreateString(renameForPandas(old.String(old.slot(entryValue)), renamed))
	b.StartObject(entryValue + 1)
	b.keepOffsets(old, entryKey)
	b.PrependUOffsetTSlot(entryValue, description, 0)
	return b.EndObject()
}

func (b arrowBuilder) newFields(object *jsonl.Shape) (fields []offset) {
	for i, shape := range object.Fields {
		fields = append(fields, b.newField(object.Names[i], shape))
	}
	return fields
}

func (b arrowBuilder) newField(name string, shape *jsonl.Shape) offset {
	children := b.newFields(shape)
	if shape.Kind == jsonl.List {
		children = append(children, b.newField("element", shape.Element))
	}
	text, childList := b.CreateString(name), b.CreateVectorOfTables(children)
	kind, parameters := b.newType(shape.Kind)
	b.StartObject(fieldChildren + 1)
	b.PrependUOffsetTSlot(fieldName, text, 0)
	b.PrependBoolSlot(fieldNullable, true, false)
	b.PrependByteSlot(fieldKind, kind, 0)
	b.PrependUOffsetTSlot(fieldType, parameters, 0)
	b.PrependUOffsetTSlot(fieldChildren, childList, 0)
	return b.EndObject()
}

// newType returns a member of the union Type, and the table of its parameters.
func (b arrowBuilder) newType(kind jsonl.Kind) (member byte, parameters offset) {
	const bitWidth, isSigned, precision, double = 0, 1, 0, 2
	b.StartObject(isSigned + 1)
	switch kind {
	case jsonl.Int:
		member = arrowInt
		b.PrependInt32Slot(bitWidth, 64, 0)
		b.PrependBoolSlot(isSigned, true, false)
	case jsonl.Float:
		member = arrowFloat
		b.PrependInt16Slot(precision, double, 0)
	case jsonl.Bool:
		member = arrowBool
	case jsonl.List:
		member = arrowList
	case jsonl.Object:
		member = arrowStruct
	default:
		member = arrowText
	}
	return member, b.EndObject()
}
