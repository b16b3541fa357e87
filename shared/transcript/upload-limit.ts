// Imports nothing, so that the web page can refuse a large file before uploading it.

export const MAX_UPLOAD_MB = 4;
export const MAX_UPLOAD_BYTES = MAX_UPLOAD_MB * 1024 * 1024;
