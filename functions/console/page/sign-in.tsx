import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { signIn } from "./client/auth.ts";
import { ErrorNotice } from "./components/notices.tsx";

export function SignIn({ refused }: { refused?: boolean }): VNode {
  const [token, setToken] = useState("");
  function submit(event: Event): void {
    event.preventDefault();
    signIn(token);
  }
  return (
    <main class="sign-in">
      <img src="/icon.svg" alt="" width="52" height="52" />
      <h1>Sign in to mentor-desk</h1>
      <p class="muted">This browser remembers you until you sign out.</p>
      <form class="card stack" onSubmit={submit}>
        {refused && <ErrorNotice error={{ message: "That token was not accepted. Check it, then try again." }} />}
        <label class="field">
          Token
          <input
            type="password"
            autocomplete="current-password"
            required
            value={token}
            onInput={(event) => setToken(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="button primary">
          Sign in
        </button>
        <p class="hint">
          Paste your API token, or the link that <code>mentor serve</code> prints.
        </p>
      </form>
    </main>
  );
}
