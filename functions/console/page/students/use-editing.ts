import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { readStored } from "../client/storage.ts";

type Editing = {
  isOpen: boolean;
  setOpen(isOpen: boolean): void;
  /** For the button that opens the form, which gets the focus back when the form closes. */
  opener: RefObject<HTMLButtonElement | null>;
};

/** Whether a `RecordForm` is open. It starts open if there is unsaved typing under its key. */
export function useEditing(storageKey: string): Editing {
  const [isOpen, setOpen] = useState(() => readStored(storageKey) !== undefined);
  const opener = useRef<HTMLButtonElement>(null);
  const wasOpen = useRef(isOpen);
  useLayoutEffect(() => {
    if (wasOpen.current && !isOpen) opener.current?.focus();
    wasOpen.current = isOpen;
  }, [isOpen]);
  return { isOpen, setOpen, opener };
}
