import { render } from "preact";
import { App } from "./app.tsx";
import { syncWithOtherTab, takeTokenFromUrl } from "./client/auth.ts";
import { trackPlaces } from "./client/place.ts";
import { clearExpired } from "./client/storage.ts";

takeTokenFromUrl();
addEventListener("hashchange", takeTokenFromUrl);
addEventListener("storage", syncWithOtherTab);
trackPlaces();
clearExpired();

// Otherwise the browser would leave the page to open a dropped file.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

render(<App />, document.body);
