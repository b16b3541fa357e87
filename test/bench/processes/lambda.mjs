// lambda.mjs BUNDLE EVENT
import { pathToFileURL } from "node:url";
import { reportAndExit } from "./report.mjs";

const [bundle, event] = process.argv.slice(2);
const { handler } = await import(pathToFileURL(bundle));
const result = await handler(JSON.parse(event), { getRemainingTimeInMillis: () => 300_000 });
reportAndExit({ result });
