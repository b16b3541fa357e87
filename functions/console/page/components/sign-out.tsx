import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { signOut } from "../client/auth.ts";
import { hasUnsentText } from "../client/storage.ts";
import { Dialog } from "./dialog.tsx";

export function SignOut(): VNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button type="button" class="link" onClick={() => (hasUnsentText() ? setAsking(true) : signOut())}>
        Sign out
      </button>
      {isAsking && (
        <Dialog
          title="Sign out and lose unsent work?"
          confirm="Discard and sign out"
          destructive
          onConfirm={async () => signOut()}
          onClose={() => setAsking(false)}
        >
          <p>This browser holds notes, a file or edits that you have not sent. Signing out removes them.</p>
        </Dialog>
      )}
    </>
  );
}
