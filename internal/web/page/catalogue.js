// Every text that the page shows, with its translation into Simplified Chinese, which is a language model's.
//
// The key of an entry is the id of a message, which is its English format. The value is the Chinese, or an object:
// "zh" is the Chinese, "en" rewords the English, and "one" is the English for when the first value is 1. As in Go,
// %[2]s takes the second value. The value is null for a message of the service that the page cannot meet.
// Each entry is one line of JSON. TestCatalogue reads these lines, and prints the ones that are missing.

import draws from "./words-draws.js";
import page from "./words-page.js";
import service from "./words-service.js";

export const catalogue = { ...page, ...draws, ...service };
