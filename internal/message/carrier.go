package message

// A Carrier lets an error of the public library hold its reason and hint as messages,
// beside the English that it shows. The error embeds a Carrier under an unexported
// name, and so exports nothing more.
type Carrier struct{ held *[2]Message }

type carrier interface{ carrier() *Carrier }

func (c *Carrier) carrier() *Carrier { return c }

// Attach gives an error that embeds a [Carrier] its messages.
func Attach(to carrier, reason, hint Message) { to.carrier().held = &[2]Message{reason, hint} }

// Of returns the messages of an error. If it has none, its text is the reason.
func Of(err error) (reason, hint Message) {
	if c, ok := err.(carrier); ok && c.carrier().held != nil {
		return c.carrier().held[0], c.carrier().held[1]
	}
	return Literal(err.Error()), Message{}
}
