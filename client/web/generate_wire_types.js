// Writes wire.d.ts, the types of all messages, from protocol/schema.json. `npm run lint` runs it first.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const schema = JSON.parse(readFileSync(new URL("../../protocol/schema.json", import.meta.url), "utf8"));

// The schema has one `rules` and one `deal` for both directions. Only a request may leave parts out, and the page's never do.
for (const definition of [schema.$defs.rules, schema.$defs.deal]) {
	definition.required = Object.keys(definition.properties);
	for (const part of Object.values(definition.properties))
		part.anyOf &&= part.anyOf.filter(({ type }) => type !== "null");
}

const options = { additionalProperties: false, ignoreMinAndMaxItems: true };
writeFileSync(new URL("wire.d.ts", import.meta.url), await compile(schema, "Message", options));
