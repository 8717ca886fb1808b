package typed

import (
	"errors"
	"strings"

	"github.com/reckon/reckon"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// Number reads a whole number or, if values are rational, one such as 1/3 or 6.5.
func Number(of Subject, text string, values expr.Domain) (expr.Value, error) {
	n, err := Whole(of, text)
	if err == nil {
		return expr.Whole(n), nil
	}
	f, notFraction := fraction(of, text)
	switch {
	case values == expr.Rational:
		err = notFraction
	case notFraction == nil && f.Den != 1:
		err = fault.Hint(err, "rational values allow it")
	}
	return f, err
}

// Tile reads a card, or what [Number] does.
func Tile(text string, values expr.Domain) (expr.Value, error) {
	if card, isCard := Card(text); isCard {
		return expr.Whole(card), nil
	}
	return Number(TileOf("tiles"), text, values)
}

func fraction(of Subject, text string) (f expr.Value, err error) {
	plain := Plain(text)
	// Nobody pads a decimal to three places, but half the world writes thousands so.
	if whole, places, _ := strings.Cut(strings.TrimPrefix(plain, "-"), "."); len(places) == 3 && places[2] == '0' && len(whole) <= 3 && strings.Trim(whole, "0") != "" {
		return f, fault.Hint(fault.Ambiguous(of.Field, "%s %s could have a decimal point or a thousands separator", of.Name, fault.Quote(text)),
			"write it without the point, or without the zeros at the end")
	}
	f, err = game.ParseValue(plain)
	refusal, refused := errors.AsType[*reckon.InputError](err)
	switch {
	case !refused:
		return f, nil
	case refusal.Limit:
		return f, tooLarge(of, text)
	}
	return f, fault.Malformed(of.Field, "%s %s is not a whole number or a fraction", of.Name, fault.Quote(text))
}

// Range reads "100..999", or one number.
func Range(text string) (r game.Range, err error) {
	err = r.UnmarshalText([]byte(Plain(text)))
	return r, err
}
