// Separate from ids.ts, which needs node:crypto, so that the web page can import these.

export const RUN_ID = /^run_[0-9a-f]{20}$/;
export const STUDENT_ID = /^stu_[0-9a-f]{16}$/;
export const SESSION_ID = /^ses_[0-9a-f]{16}$/;
export const ITEM_ID = /^itm_[0-9a-f]{10}$/;
export const FINGERPRINT = /^[0-9a-f]{64}$/;
